"""A small wiki of our own making, generated from a script of edits."""
