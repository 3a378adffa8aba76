"""QuWi: scores for contributions, authors, readers and pages, from what editors leave standing."""
