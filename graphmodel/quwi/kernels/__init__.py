"""The compiled part of QuWi: one pass over every edit, in order of time."""
