"""Rebuild any revision from its page's ledger and one chunk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from graphmodel.arrays import Ints
from graphmodel.choices import Method
from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from graphmodel.history.pages import Block
from graphmodel.ledgers.credits import Credits
from graphmodel.ledgers.ledger import Ledger
from graphmodel.text.words import Words, split
from queries.consistency import read_whole
from queries.records import Page

_LEDGERS = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
RETURN id AS page, page.version AS version,
  [(page)-[:RECORDED_IN]->(ledger) | ledger.data][0] AS ledger
"""

_CHUNKS = """
UNWIND $revisions AS id
MATCH (revision:Revision {id: id})-[:OF]->(page) WHERE revision.unreadable IS NULL
WITH page, page.version AS version, collect([id, revision.position]) AS revisions
RETURN page.id AS page, version, revisions,
  [(page)-[:RECORDED_IN]->(ledger) | ledger.data][0] AS ledger,
  [(page)-[:STORED_IN]->(chunk)
    WHERE any(each IN revisions WHERE 0 <= each[1] - chunk.start < chunk.revisions)
    | [chunk.start, chunk.revisions, chunk.texts, chunk.credits]] AS chunks
"""


@dataclass(frozen=True)
class _Chunk:
    start: int
    revisions: int
    packed_texts: bytes
    packed_credits: bytes

    def __contains__(self, position: int) -> bool:
        return 0 <= position - self.start < self.revisions

    @cached_property
    def credits(self) -> Credits:
        return Credits.from_bytes(self.packed_credits)

    def text(self, position: int) -> str:
        texts = Block(self.revisions, self.packed_texts).deltas()
        return next(texts.versions([position - self.start])).decode()


@dataclass(frozen=True, eq=False)
class RevisionText:
    """A readable revision. Its parts are unpacked when they are first used."""

    id: int
    page_id: int
    position: int
    ledger: Ledger
    """Of its page."""
    _chunk: _Chunk

    @cached_property
    def text(self) -> str:
        return self._chunk.text(self.position)

    @cached_property
    def words(self) -> Words:
        return split(self.text)

    @cached_property
    def identities(self) -> Ints:
        """For each word, the number that it keeps for life."""
        return self._chunk.credits.identities.version(self.position - self._chunk.start)

    def origins(self, method: Method) -> Ints:
        """For each word, the position of the revision that has the credit."""
        return self._chunk.credits.origins(method, self.position - self._chunk.start)


def ledgers_of(graph: Graph, pages: Sequence[int]) -> dict[int, Ledger]:
    rows = read_whole(graph, _LEDGERS, lambda row: row["ledger"] is not None, pages=pages)
    return {row["page"]: Ledger.from_bytes(row["ledger"]) for row in rows}


def texts_of(graph: Graph, revisions: Sequence[int]) -> dict[int, RevisionText]:
    """Revisions that do not exist or cannot be read are left out."""
    texts = {}
    for row in read_whole(graph, _CHUNKS, _is_whole, revisions=revisions):
        ledger, chunks = Ledger.from_bytes(row["ledger"]), [_Chunk(*c) for c in row["chunks"]]
        for revision, position in row["revisions"]:
            chunk = next(chunk for chunk in chunks if position in chunk)
            texts[revision] = RevisionText(revision, row["page"], position, ledger, chunk)
    return texts


def text_of_page(graph: Graph, page: Page, revision: int | None = None) -> RevisionText:
    """One of a page's revisions; by default the latest that can be read."""
    wanted = revision or page.readable_revision
    text = texts_of(graph, [wanted]).get(wanted) if wanted else None
    if text is None or text.page_id != page.id:
        which = f"revision {revision}" if revision else "revision"
        raise NotFoundError(
            f"“{page.title}” has no {which} whose text can be read. Check the page's history."
        )
    return text


def _is_whole(row: dict[str, Any]) -> bool:
    if row["ledger"] is None or any(None in chunk for chunk in row["chunks"]):
        return False
    chunks = [_Chunk(*chunk) for chunk in row["chunks"]]
    return all(any(position in chunk for chunk in chunks) for _, position in row["revisions"])
