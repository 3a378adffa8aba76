"""Every source of data, and every write to the graph."""
