"""Read back what the graph has of some pages, to merge it with what a source brings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from graphmodel.database.connection import Transaction
from graphmodel.history.continuity import LOST
from graphmodel.history.contributors import HIDDEN, UNKNOWN, Contributor, Kind
from graphmodel.history.pages import Block, Header, History, Revision, TextState
from graphmodel.ledgers.ledger import Ledger

_VERSIONS = """
CYPHER replan=skip
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
RETURN collect([id, page.version, page.redirect]) AS pages
"""

_TOUCHED = """
CYPHER replan=skip
CALL () {
  UNWIND $revisions AS id
  MATCH (revision:Revision {id: id}) USING INDEX SEEK revision:Revision(id)
  MATCH (revision)-[:OF]->(page)
  RETURN page
UNION
  UNWIND $pages AS id
  MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
  RETURN page
}
RETURN collect(page.id) AS pages
"""

_PAGES = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
RETURN [id, page.title, page.namespace, page.redirect, page.model] AS header,
  [(page)-[:RECORDED_IN]->(ledger) | ledger.data][0] AS ledger,
  [(page)-[:RESUMES_FROM]->(checkpoint) | checkpoint.data][0] AS checkpoint,
  [(page)-[:STORED_IN]->(chunk) | [chunk.start, chunk.revisions, chunk.texts]] AS chunks,
  [(page)<-[:OF]-(r) | [
    r.timestamp.epochSeconds, r.id, r.parent_id, r.comment, r.minor, r.hidden, r.unreadable,
    r.bytes, r.digest, [(r)<-[:WROTE]-(author) | [author.key, author.name, author.kind]][0]
  ]] AS revisions
"""


@dataclass(frozen=True, slots=True)
class StoredPage:
    history: History
    ledger: Ledger
    checkpoint: bytes | None


def not_yet_stored(transaction: Transaction, histories: Sequence[History]) -> list[History]:
    """The histories that the graph does not have exactly."""
    [row] = transaction.run(_VERSIONS, pages=[history.header.id for history in histories])
    stored = {page: (version, redirect) for page, version, redirect in row["pages"]}
    return [h for h in histories if h.header.id not in stored or not _is(h, *stored[h.header.id])]


def pages_touched_by(
    transaction: Transaction, histories: Sequence[History]
) -> dict[int, StoredPage]:
    """The stored pages that have the id of any of these, or any of their revisions."""
    revisions = [revision.id for history in histories for revision in history.revisions]
    pages = [history.header.id for history in histories]
    [row] = transaction.run(_TOUCHED, revisions=revisions, pages=pages)
    return stored_pages(transaction, row["pages"])


def stored_pages(transaction: Transaction, ids: Collection[int]) -> dict[int, StoredPage]:
    rows = transaction.run(_PAGES, pages=sorted(ids)) if ids else []
    return {row["header"][0]: _page(**row) for row in rows}


def is_unchanged(history: History, stored: StoredPage) -> bool:
    return _is(history, stored.history.version(), stored.history.header.redirect)


def _is(history: History, version: int, redirect: str | None) -> bool:
    # A source that names no target leaves it to the text, which the version covers.
    return history.version() == version and history.header.redirect in (None, "", redirect)


def _page(
    header: list[Any],
    ledger: bytes,
    checkpoint: bytes | None,
    chunks: list[list[Any]],
    revisions: list[list[Any]],
) -> StoredPage:
    history = History(
        Header(*header),
        sorted(_revision(*row) for row in revisions),
        [Block(count, texts) for _, count, texts in sorted(chunks)],
    )
    return StoredPage(history, Ledger.from_bytes(ledger), checkpoint)


def _revision(*row: Any) -> Revision:
    timestamp, revision_id, parent, comment, minor, hidden, unreadable, size, digest, author = row
    hidden = hidden or ()
    nobody = HIDDEN if "author" in hidden else UNKNOWN
    return Revision(
        timestamp,
        revision_id,
        parent,
        Contributor(author[0], author[1], Kind(author[2])) if author else nobody,
        comment,
        "comment" in hidden,
        bool(minor),
        TextState.PRESENT if unreadable in (None, LOST) else TextState(unreadable),
        size,
        digest,
    )
