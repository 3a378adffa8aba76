"""The pages that titles lead to, for sources that know no ids."""

from collections.abc import Collection

from graphmodel.database.connection import Transaction

_PAGES = """
UNWIND $titles AS title
CALL (title) {
  MATCH (page:Page {title: title}) USING INDEX SEEK page:Page(title)
  RETURN page ORDER BY page.updated DESC, page.id DESC LIMIT 1
}
OPTIONAL MATCH (page)-[:REDIRECTS_TO]->(target)
RETURN collect([title, coalesce(target.id, page.id)]) AS pages
"""


def pages_by_title(transaction: Transaction, titles: Collection[str]) -> dict[str, int]:
    """A redirect's title leads to its target. Titles that lead nowhere are left out."""
    return dict(transaction.run(_PAGES, titles=list(titles))[0]["pages"])
