"""Change pages within one transaction, and leave nothing behind that only they explained.

Page and Revision nodes are updated in place, so that what a user has attached to them stays.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from graphmodel.arrays import batched
from graphmodel.database.connection import Transaction
from graphmodel.history.pages import History
from graphmodel.history.site import CATEGORY, Site
from graphmodel.schema import catalogue
from graphmodel.schema.declaration import Table
from graphmodel.schema.pages import PAGE
from graphmodel.schema.readers import RATED
from graphmodel.schema.titles import PAGE_WITH_TITLE
from graphmodel.search.terms import terms_of
from loaders.pipeline.drafts import Draft
from loaders.pipeline.tables import page_tables
from loaders.writing.deleting import deleting_last
from loaders.writing.masks import mask_departed
from loaders.writing.statements import write
from loaders.writing.writer import Writer

_TITLES_AT_ONCE = 10_000
_PARTS = [[link.type, node.label] for node in catalogue.NODES for link in node.links if link.owner]
_LINKS = [name for name in catalogue.RELATIONSHIP_TYPES if name != RATED.type]

_CATEGORIES = """
UNWIND $pages AS id
MATCH (:Page {id: id})-[:IN_CATEGORY]->(category)
RETURN collect(DISTINCT category.name) AS names
"""

_STRIP = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
WITH [page] + [(page)<-[:OF]-(revision) | revision] AS nodes
UNWIND nodes AS node
WITH node, [(node)-[link]->(part) WHERE [type(link), labels(part)[0]] IN $parts | part] AS parts
CALL (node) {
  MATCH (node)-[link]-() WHERE type(link) IN $types
  DELETE link
}
UNWIND parts AS part
REMOVE part.id
RETURN collect(elementId(part)) AS parts
"""

_OPEN_FOR_APPEND = """
UNWIND $pages AS append
MATCH (page:Page {id: append.id})
CALL (page) {
  MATCH (page)-[link:CURRENT|AUTHORED|IN_CATEGORY]-()
  DELETE link
}
CALL (page) { MATCH (page)-[link:REDIRECTS_TO]->() DELETE link }
CALL (page, append) {
  MATCH (page)-[link:STORED_IN|RECORDED_IN|RESUMES_FROM]->(part)
  WHERE part:Ledger OR part.start >= append.first_chunk OR (part:Checkpoint AND append.checkpoint)
  RETURN part
UNION ALL
  MATCH (page)<-[:OF]-()-[:INTRODUCED]->(phrase)
  WITH phrase, append, phrase.offset IN append.replaced AS replaced
  WHERE replaced OR phrase.alive
  SET phrase.lifetime = phrase.lifetime + append.new_edits
  WITH phrase, replaced WHERE replaced
  RETURN phrase AS part
}
RETURN collect(elementId(part)) AS parts
"""

_DELETE_UNUSED = """
CALL () { UNWIND $pages AS id MATCH (page:Page {id: id}) DETACH DELETE page }
CALL () {
  UNWIND $revisions AS id
  MATCH (revision:Revision {id: id}) WHERE NOT EXISTS { (revision)-[:OF]->() }
  DETACH DELETE revision
}
CALL () {
  UNWIND $authors AS key
  MATCH (author:Author {key: key}) WHERE NOT EXISTS { (author)-[:WROTE]->() }
  DETACH DELETE author
}
CALL () {
  UNWIND $categories AS name
  MATCH (category:Category {name: name}) WHERE NOT EXISTS { (category)--() }
  DELETE category
}
"""

_LINK_REDIRECTS = f"""
CYPHER replan=skip
UNWIND $titles AS title
MATCH (source:Page {{redirect: title}}) USING INDEX SEEK source:Page(redirect)
CALL (source) {{ MATCH (source)-[old:REDIRECTS_TO]->() DELETE old }}
{PAGE_WITH_TITLE}
CREATE (source)-[:REDIRECTS_TO]->(page)
"""

_UNLINKED_TITLES = """
MATCH (page:Page)
UNWIND [
  CASE WHEN NOT EXISTS { (page)-[:REDIRECTS_TO]->() } THEN page.redirect END,
  CASE WHEN page.namespace = $category THEN page.title END
] AS title
RETURN collect(DISTINCT title) AS titles
"""

_LINK_SUBCATEGORIES = """
CYPHER replan=skip
UNWIND $categories AS category
CALL (category) {
  MATCH (child:Category {name: category.name})-[old:IN_CATEGORY]->()
  USING INDEX SEEK child:Category(name)
  DELETE old
}
MATCH (page:Page {title: category.title})-[:IN_CATEGORY]->(parent)
USING INDEX SEEK page:Page(title)
MERGE (child:Category {name: category.name}) ON CREATE SET child.terms = category.terms
MERGE (child)-[:IN_CATEGORY]->(parent)
"""


def add_pages(transaction: Transaction, tables: Sequence[Table], site: Site) -> None:
    """Write pages of which the graph has nothing."""
    write(transaction, tables)
    _link_by_title(transaction, _titles_in(tables), site)


def change_pages(
    transaction: Transaction, stored: Mapping[int, History], drafts: Sequence[Draft], site: Site
) -> None:
    """Put the drafts in place of the `stored` pages. One that has no draft goes."""
    appends = {draft.analysis.history.header.id: draft for draft in drafts if draft.continuation}
    stripped = [history for page, history in stored.items() if page not in appends]
    [categories] = transaction.run(_CATEGORIES, pages=list(stored))
    tables = page_tables(drafts, site)
    with deleting_last(transaction) as replaced:
        if stripped:
            pages = [history.header.id for history in stripped]
            replaced += transaction.run(_STRIP, pages=pages, parts=_PARTS, types=_LINKS)[0]["parts"]
        if appends:
            opened = [_append(*each) for each in appends.items()]
            replaced += transaction.run(_OPEN_FOR_APPEND, pages=opened)[0]["parts"]
        write(transaction, tables, reuse=True)
        before = [revision for history in stripped for revision in history.revisions]
        kept = {revision.id for draft in drafts for revision in draft.analysis.history.revisions}
        people = {revision.contributor for revision in before}
        # Pages go first, so that no title leads to one; categories last, once they are unlinked.
        _delete_unused(
            transaction,
            pages=stored.keys() - {draft.analysis.history.header.id for draft in drafts},
            revisions={revision.id for revision in before} - kept,
            authors={person.key for person in people},
        )
        if people:
            mask_departed(transaction, people)
        old_titles = {history.header.title for history in stored.values()}
        _link_by_title(transaction, old_titles | _titles_in(tables), site)
        named = [name for _, name in _category_pages(old_titles, site)]
        _delete_unused(transaction, categories={*categories["names"], *named})


def link_imported_pages(writer: Writer) -> None:
    """The bulk importer knows no titles, so these links follow it, and may have been cut short."""
    titles = writer.run(_UNLINKED_TITLES, category=CATEGORY)[0]["titles"]
    for some in batched(titles, _TITLES_AT_ONCE):
        with writer.transaction() as transaction:
            _link_by_title(transaction, some, writer.wiki.site)


def _titles_in(tables: Iterable[Table]) -> set[str]:
    """The titles that some pages have or redirect to."""
    pages = [table.columns for table in tables if table.element == PAGE]
    return {title for page in pages for title in (*page["title"], *page["redirect"]) if title}


def _link_by_title(transaction: Transaction, titles: Collection[str], site: Site) -> None:
    """Derive the links that depend on which page has each of these titles."""
    transaction.run(_LINK_REDIRECTS, titles=sorted(titles))
    categories = [
        {"title": title, "name": name, "terms": terms_of(name, site.language)}
        for title, name in _category_pages(titles, site)
    ]
    if categories:
        transaction.run(_LINK_SUBCATEGORIES, categories=categories)


def _category_pages(titles: Iterable[str], site: Site) -> list[tuple[str, str]]:
    split = ((title, *site.split_title(title)) for title in sorted(titles) if ":" in title)
    return [(title, name) for title, namespace, name in split if namespace == CATEGORY]


def _append(page: int, draft: Draft) -> dict[str, object]:
    assert draft.continuation
    return {
        "id": page,
        "first_chunk": draft.continuation.first_chunk,
        "replaced": draft.continuation.replaced_phrases.tolist(),
        "new_edits": draft.continuation.new_edits,
        "checkpoint": draft.analysis.checkpoint is not None,
    }


def _delete_unused(transaction: Transaction, **keys: Collection[int] | Collection[str]) -> None:
    names = ("pages", "revisions", "authors", "categories")
    transaction.run(_DELETE_UNUSED, **{name: list(keys.get(name, ())) for name in names})
