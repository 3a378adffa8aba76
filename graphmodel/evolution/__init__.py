"""How a page changed: its path, its steps, diffs and history flow (Kramer et al., 4.6)."""
