"""Who first wrote some words and who removed them, on one page or all, deleted text included."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, LimitError
from graphmodel.ledgers.ledger import Ledger
from graphmodel.ledgers.presence import presence_of
from graphmodel.text.words import folded
from queries.attribution.words import WordEvent
from queries.browsing.wiki import read_wiki
from queries.consistency import read_whole

MOST_WORDS = 200
MOST_PAGES = 2_000
_LONGEST_TEXT = 10_000

# Folded words have only letters, marks and digits, so nothing between the quotes is syntax.
_CANDIDATES = """
CALL db.index.fulltext.queryNodes('phrase_words', '"' + $words + '"') YIELD node
MATCH (node)<-[:STORED_IN]-(page)
WITH DISTINCT page.id AS id LIMIT $limit
RETURN collect(id) AS pages
"""

_PHRASES = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
RETURN id AS page, page.version AS version, page.revision_count AS revisions,
  [(page)-[:RECORDED_IN]->(ledger) | ledger.data][0] AS ledger,
  [(page)-[:STORED_IN]->(chunk) | [chunk.start, chunk.revisions, chunk.new_phrases]] AS chunks
"""


@dataclass(frozen=True, slots=True)
class Occurrence:
    page_id: int
    first_time: int
    events: list[WordEvent]

    @property
    def alive(self) -> bool:
        return self.events[-1].present

    @property
    def introduced_id(self) -> int:
        return self.events[0].revision_id

    @property
    def removed_id(self) -> int | None:
        return None if self.alive else self.events[-1].revision_id


def find(graph: Graph, text: str, page: int | None = None) -> list[Occurrence]:
    """One for each page that has ever had the words, the earliest first."""
    words = folded(text[: _LONGEST_TEXT + 1]).split()
    if not words:
        raise InputError("The text to find has no words. Give some letters or digits.")
    if len(words) > MOST_WORDS or len(text) > _LONGEST_TEXT:
        raise LimitError(f"Find at most {MOST_WORDS} words at a time. A sentence is enough.")
    length = read_wiki(graph).wiki.phrase_length
    pages = [page] if page else _candidates(graph, words[:length])
    found = []
    for row in read_whole(graph, _PHRASES, _is_whole, pages=pages):
        ledger = Ledger.from_bytes(row["ledger"])
        new_phrases = "".join(lines for *_, lines in sorted(row["chunks"]))
        present = presence_of(words, new_phrases, ledger, length)
        changes = ledger.revisions[np.flatnonzero(np.diff(present, prepend=False))]
        if len(changes):
            events = [WordEvent(r, n % 2 == 0) for n, r in enumerate(changes["id"].tolist())]
            found.append(Occurrence(row["page"], int(changes["time"][0]), events))
    return sorted(found, key=lambda each: (each.first_time, each.introduced_id))


def _candidates(graph: Graph, words: list[str]) -> list[int]:
    [row] = graph.read(_CANDIDATES, words=" ".join(words), limit=MOST_PAGES + 1)
    if len(row["pages"]) > MOST_PAGES:
        raise LimitError(
            f"Over {MOST_PAGES:,} pages have had “{' '.join(words)}”. "
            "Give rarer words, or name one page."
        )
    return list(row["pages"])


def _is_whole(row: dict[str, Any]) -> bool:
    stored = sum(revisions or 0 for _, revisions, _ in row["chunks"])
    return row["ledger"] is not None and stored == row["revisions"]
