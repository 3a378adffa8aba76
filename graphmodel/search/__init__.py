"""The expert finder's methods: search terms, relevance and passages (Kramer et al., 4.3)."""
