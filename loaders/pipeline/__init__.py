"""From batches of histories to pages in the graph: analyse, compare, write."""
