"""What is likely to last, and what is likely to be undone."""
