"""QuWi's answers as rows."""
