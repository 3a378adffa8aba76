"""A page's analysis, the ledger and credits that it yields, and what is read from a ledger."""
