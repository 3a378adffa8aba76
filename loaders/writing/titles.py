"""The pages that titles lead to, for sources that know no ids."""

from collections.abc import Collection

from graphmodel.database.connection import Transaction
from graphmodel.schema.titles import PAGE_WITH_TITLE

_PAGES = f"""
UNWIND $titles AS title
{PAGE_WITH_TITLE}
OPTIONAL MATCH (page)-[:REDIRECTS_TO]->(target)
RETURN collect([title, coalesce(target.id, page.id)]) AS pages
"""


def pages_by_title(transaction: Transaction, titles: Collection[str]) -> dict[str, int]:
    """A redirect's title leads to its target. Titles that lead nowhere are left out."""
    return dict(transaction.run(_PAGES, titles=list(titles))[0]["pages"])
