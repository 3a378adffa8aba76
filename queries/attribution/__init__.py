"""Who wrote what: a text's words, the shares of many pages, and a search of every revision."""
