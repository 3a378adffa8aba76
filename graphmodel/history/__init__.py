"""A wiki as its sources describe it: site, pages, revisions and their texts."""
