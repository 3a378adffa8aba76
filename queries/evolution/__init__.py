"""How a page changed: over its whole history, and between two revisions."""
