"""The pass that derives every wiki-wide score from the ledgers and the other sources."""
