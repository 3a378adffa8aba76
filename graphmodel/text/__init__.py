"""Words, sentences, sections and links in wikitext, with NumPy and no Numba."""
