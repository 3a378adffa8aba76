"""Readers of the files that say what a wiki's history does not: people, views and ratings."""
