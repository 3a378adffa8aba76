"""Two revisions of a page side by side: how far apart they are, and which words differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphmodel.choices import Metric
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, LimitError
from graphmodel.evolution.diff import Segment, diff
from graphmodel.ledgers.similarity import Overlap, overlap_with, sizes_at
from graphmodel.text.words import split
from queries.records import Page
from queries.texts import RevisionText, text_of_page, texts_of

MOST_PAIRS = 200

Pair = tuple[int | None, int]
"""The ids of the old revision, or None for the empty text, and of the new one."""

_LAST_READABLE_BEFORE = """
UNWIND $ids AS id
MATCH (:Revision {id: id})-[:FOLLOWS]->(previous)
MATCH (previous) ((lost WHERE lost.unreadable IS NOT NULL)-[:FOLLOWS]->())* (readable)
WHERE readable.unreadable IS NULL
RETURN collect([id, readable.id]) AS pairs
"""


@dataclass(frozen=True)
class Comparison:
    old: RevisionText | None
    new: RevisionText

    @property
    def old_id(self) -> int | None:
        return self.old.id if self.old else None

    @property
    def shared_phrases(self) -> int:
        return int(self._overlap.shared.item())

    @property
    def city_block_distance(self) -> int:
        return int(self._overlap.city_block.item())

    @property
    def jaccard_distance(self) -> float:
        return float(self._overlap.distances(Metric.JACCARD).item())

    def segments(self) -> list[Segment]:
        old, new = self.old, self.new
        before = (old.words, old.identities) if old else (split(""), new.identities[:0])
        return diff(*before, new.words, new.identities)

    @cached_property
    def _overlap(self) -> Overlap:
        phrases, new = self.new.ledger.phrases, np.array([self.new.position])
        if self.old is None:
            return Overlap(np.zeros_like(new), np.zeros_like(new), sizes_at(phrases, new))
        return overlap_with(phrases, self.old.position, new)


def comparisons_of(graph: Graph, pairs: Sequence[Pair]) -> dict[Pair, Comparison]:
    """A pair is left out if either revision does not exist or cannot be read."""
    if len(pairs) > MOST_PAIRS:
        raise LimitError(f"Ask for at most {MOST_PAIRS} diffs at a time.")
    texts = texts_of(graph, list({each for pair in pairs for each in pair if each is not None}))
    compared = {}
    for old, new in pairs:
        if new in texts and (old is None or old in texts):
            if old is not None and texts[old].page_id != texts[new].page_id:
                raise InputError(
                    f"Revisions {old} and {new} are of different pages. Name two of one page."
                )
            compared[old, new] = Comparison(None if old is None else texts[old], texts[new])
    return compared


def comparison_on_page(graph: Graph, page: Page, new: int | None, old: int | None) -> Comparison:
    """By default the latest readable revision, against the readable one before it."""
    text = text_of_page(graph, page, new)
    old = old or readable_predecessors(graph, [text.id]).get(text.id)
    return Comparison(text_of_page(graph, page, old) if old else None, text)


def readable_predecessors(graph: Graph, ids: Sequence[int]) -> dict[int, int]:
    """For each revision that has one, the latest before it that can be read."""
    return dict(graph.read(_LAST_READABLE_BEFORE, ids=ids)[0]["pairs"])
