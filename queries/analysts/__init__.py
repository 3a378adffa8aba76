"""For analysts: their own Cypher, and the graph as flat tables."""
