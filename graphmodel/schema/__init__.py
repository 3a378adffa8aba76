"""The graph, declared once: a module for each subject, gathered in `catalogue`."""
