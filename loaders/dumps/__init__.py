"""Read MediaWiki's XML dumps, from files, pipes and the web, as batches of page histories."""
