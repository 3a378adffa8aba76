"""Which page a title leads to, for reads and writes alike."""

PAGE_WITH_TITLE = """
CALL (title) {
  MATCH (page:Page {title: title}) USING INDEX SEEK page:Page(title)
  RETURN page ORDER BY page.updated DESC, page.id DESC LIMIT 1
}
"""
"""Binds the `page` of each `title`. Of two pages with one title, the one edited last has it."""
