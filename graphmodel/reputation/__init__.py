"""Authors' reputations, and the quality that they lend to text (Kramer et al., 4.2 and 4.4)."""
