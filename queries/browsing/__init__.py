"""The wiki and its pages, revisions, authors, categories and phrases: by key, and in lists."""
