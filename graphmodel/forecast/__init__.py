"""Forecasts learnt from the wiki's own past: which words will last, and which edits be undone."""
