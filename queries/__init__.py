"""Every read of the graph: named Cypher in, typed results out."""
