"""Who wrote each word of a revision, and their shares of it and of its parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.choices import Level, Method
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.history.contributors import NOBODY
from queries.browsing.authors import names_of
from queries.passages import Passage, passages_of
from queries.texts import RevisionText

_UNCERTAIN = """
UNWIND $pages AS id
MATCH (:Page {id: id})<-[:OF]-(revision) WHERE revision.uncertain
RETURN collect(revision.id) AS revisions
"""


@dataclass(frozen=True, slots=True)
class Share:
    author_key: int | None
    """None for all hidden and unknown contributors together."""
    words: int
    share: float


@dataclass(frozen=True, slots=True)
class AttributedPassage:
    passage: Passage
    authors: list[Share]


@dataclass(frozen=True, slots=True)
class WordEvent:
    revision_id: int
    present: bool
    """Whether the revision brought the word, or took it away."""


@dataclass(frozen=True, eq=False)
class Attribution:
    """The lists have an entry for each word."""

    source: RevisionText
    method: Method

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def words(self) -> list[str]:
        return self.source.words.as_written()

    @property
    def starts(self) -> list[int]:
        return [*self.source.words.starts.tolist()]

    @property
    def ends(self) -> list[int]:
        return [*self.source.words.ends.tolist()]

    @property
    def origins(self) -> list[int]:
        return [*self._of_origins("id").tolist()]

    @property
    def written_at(self) -> list[int]:
        return [*self._of_origins("time").tolist()]

    @cached_property
    def author_keys(self) -> Ints:
        return self._of_origins("author")

    @property
    def authors(self) -> list[Share]:
        return shares_of(self.author_keys)

    def parts(self, level: Level) -> list[AttributedPassage]:
        passages = passages_of(self.source, level)
        return [AttributedPassage(p, shares_of(self.author_keys[p.words])) for p in passages]

    @cached_property
    def _positions(self) -> Ints:
        return self.source.origins(self.method)

    def _of_origins(self, column: str) -> Ints:
        values: Ints = self.source.ledger.revisions[column][self._positions]
        return values


def shares_of(keys: Ints, amounts: Ints | None = None) -> list[Share]:
    """From the author of each word, or of each amount of words. The largest is first."""
    people, which = np.unique(keys, return_inverse=True)
    counts = np.bincount(which, amounts, len(people)).astype(np.int64)
    order, total = np.argsort(-counts, kind="stable"), int(counts.sum())
    pairs = zip(people[order].tolist(), counts[order].tolist(), strict=True)
    return [Share(None if key == NOBODY else key, n, n / total) for key, n in pairs if n]


def author_names(
    graph: Graph, attributions: Sequence[Attribution]
) -> dict[Attribution, list[str | None]]:
    """The name of each word's author."""
    keys = {each: each.author_keys.tolist() for each in attributions}
    names = names_of(graph, set().union(*keys.values()))
    return {each: list(map(names.get, keys[each])) for each in attributions}


def uncertain_words(
    graph: Graph, attributions: Sequence[Attribution]
) -> dict[Attribution, list[bool]]:
    """Which words first show just after a gap in the history, and may be someone else's."""
    [row] = graph.read(_UNCERTAIN, pages=list({each.source.page_id for each in attributions}))
    return {each: np.isin(each.origins, row["revisions"]).tolist() for each in attributions}


def word_history(source: RevisionText, index: int) -> list[WordEvent]:
    """Every revision, later ones too, at which one occurrence of a word came or went."""
    if not 0 <= index < len(source.identities):
        raise InputError(f"The text has {len(source.identities)} words. Count them from 0.")
    runs = source.ledger.words
    [run] = runs.of_items(source.identities[[index]])
    ids = source.ledger.revisions["id"][runs.toggles[runs.offsets[run] : runs.offsets[run + 1]]]
    return [WordEvent(revision, number % 2 == 0) for number, revision in enumerate(ids.tolist())]
