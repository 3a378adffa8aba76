"""Charts written to files, with Matplotlib."""
