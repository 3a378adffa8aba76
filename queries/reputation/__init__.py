"""Authors' reputations, the trust that text inherits from them, and readers' ratings."""
