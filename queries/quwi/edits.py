"""A revision's edit in its page's journal, and the scores of the page's words just after it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, with_nulls
from graphmodel.choices import Level, Method
from graphmodel.database.connection import Graph
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.scores import Tally, block_score, support_of_words, tally_of, word_scores
from queries.browsing.revisions import revisions_by_id
from queries.passages import Passage, passages_of
from queries.quwi.journals import journals_of
from queries.texts import RevisionText, texts_of


@dataclass(frozen=True, eq=False)
class Edit:
    revision_id: int
    """The one that was asked about, which need not be its last."""
    journal: Journal
    """Of its page."""
    number: int

    @property
    def last_revision_id(self) -> int:
        return int(self.journal.activity.edits["revision"][self.number])

    @property
    def page_id(self) -> int:
        return int(self.journal.activity.edits["page"][self.number])

    @property
    def editor_key(self) -> int | None:
        return int(self.journal.activity.edits["person"][self.number]) or None

    @property
    def contribution_ids(self) -> list[int]:
        activity = self.journal.activity
        return [
            *activity.contribution_ids()[activity.contributions["edit"] == self.number].tolist()
        ]

    def tally(self) -> Tally:
        return tally_of(self.journal, self.journal.activity.until(self.number))


@dataclass(frozen=True, slots=True)
class ScoredPassage:
    passage: Passage
    score: float | None
    support: float | None


@dataclass(frozen=True, eq=False)
class ScoredWords:
    """The lists have an entry for each word."""

    source: RevisionText
    _support: Floats

    @property
    def scores(self) -> list[float | None]:
        return with_nulls(word_scores(self._support))

    @property
    def support(self) -> list[float | None]:
        return with_nulls(self._support)

    @property
    def score(self) -> float | None:
        return self._mean(word_scores(self._support), slice(None))

    def parts(self, level: Level) -> list[ScoredPassage]:
        scores = word_scores(self._support)
        return [
            ScoredPassage(p, self._mean(scores, p.words), self._mean(self._support, p.words))
            for p in passages_of(self.source, level)
        ]

    def _mean(self, values: Floats, words: slice) -> float | None:
        split = self.source.words
        return block_score(values[words], split.ends[words] - split.starts[words])


def edits_of_revisions(graph: Graph, ids: Sequence[int]) -> dict[int, Edit]:
    """Those that can be read, on content pages that have not changed since the last scoring."""
    revisions = [each for each in revisions_by_id(graph, ids).values() if not each.unreadable]
    journals, found = journals_of(graph, [each.page_id for each in revisions]), {}
    for revision in revisions:
        if journal := journals.get(revision.page_id):
            edits = journal.activity.edits
            number = int(np.searchsorted(edits["position"], revision.position))
            # The page may have been rewritten between the two reads.
            if number < len(edits) and edits["time"][number] >= revision.timestamp:
                found[revision.id] = Edit(revision.id, journal, number)
    return found


def scored_words(graph: Graph, ids: Sequence[int]) -> dict[int, ScoredWords]:
    edits, found = edits_of_revisions(graph, ids), {}
    for revision, text in texts_of(graph, list(edits)).items():
        if _agree(edit := edits[revision], text):
            support = support_of_words(edit.journal, edit.tally(), text.origins(Method.TRACKED))
            found[revision] = ScoredWords(text, support)
    return found


def _agree(edit: Edit, text: RevisionText) -> bool:
    """Whether the journal and the text, which are read apart, are of one history."""
    edits, ids = edit.journal.activity.edits, text.ledger.revisions["id"]
    return np.array_equal(ids.take(edits["position"], mode="clip"), edits["revision"])
