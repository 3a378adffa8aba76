"""What one edit changed: its page, the contributions that it judged, and people."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Ints, with_nulls
from graphmodel.database.connection import Graph
from graphmodel.quwi.propagation import Reach, around, people_around, reach_of
from graphmodel.quwi.scores import Tally, page_scores
from queries.listing import Listing, Window, window_of
from queries.quwi.edits import Edit
from queries.quwi.journals import shelf_of
from queries.quwi.scores import PersonScores, person_rows


@dataclass(frozen=True, slots=True)
class ContributionState:
    score: float | None
    steadiness: float
    surviving: int


@dataclass(frozen=True, slots=True)
class ContributionChange:
    contribution_id: int
    value: float
    weight: float
    changed: bool
    before: ContributionState
    after: ContributionState


@dataclass(frozen=True, slots=True)
class Affected:
    """Someone whose scores an edit may have changed."""

    page_id: int
    revision_id: int
    key: int


@dataclass(frozen=True, slots=True)
class PersonChange:
    before: PersonScores
    after: PersonScores


@dataclass(frozen=True, eq=False)
class Propagation:
    edit: Edit
    _reach: Reach
    _before: Tally
    _after: Tally

    @property
    def page_score_before(self) -> float | None:
        return self._page_score(self._before)

    @property
    def page_score_after(self) -> float | None:
        return self._page_score(self._after)

    @property
    def editor(self) -> Affected | None:
        key = self.edit.editor_key
        return self._one(key) if key else None

    def authors(self, window: Window) -> Listing[Affected]:
        return self._affected(self._reach.authors, window)

    def readers(self, window: Window) -> Listing[Affected]:
        return self._affected(self._reach.readers, window)

    def contributions(self, window: Window) -> Listing[ContributionChange]:
        listing = window_of(self._reach.order.tolist(), window)
        judgments, rows = self._reach.judgments, np.array(listing.nodes, np.int64)
        judged = judgments.contributions[rows]
        changes = map(
            ContributionChange,
            self.edit.journal.activity.contribution_ids()[judged].tolist(),
            judgments.values[rows].tolist(),
            judgments.weights[rows].tolist(),
            judgments.changed[rows].tolist(),
            _states(self._before, judged),
            _states(self._after, judged),
        )
        return listing.showing(changes)

    def _affected(self, keys: Ints, window: Window) -> Listing[Affected]:
        listing = window_of(keys.tolist(), window)
        return listing.showing(map(self._one, listing.nodes))

    def _one(self, key: int) -> Affected:
        return Affected(self.edit.page_id, self.edit.last_revision_id, key)

    def _page_score(self, tally: Tally) -> float | None:
        score: float | None = with_nulls(page_scores(self.edit.journal, tally).scores)[0]
        return score


def propagations_of(_: Graph, edits: Sequence[Edit]) -> dict[Edit, Propagation]:
    return {
        edit: Propagation(
            edit, reach_of(edit.journal, edit.number), *around(edit.journal, edit.number)
        )
        for edit in edits
    }


def changes_to(graph: Graph, affected: Sequence[Affected]) -> dict[Affected, PersonChange]:
    """A person's scores span every page that she edited, so there are none while any is stale."""
    shelf = shelf_of(graph, [each.key for each in affected])
    if shelf is None:
        return {}
    found: dict[Affected, PersonChange] = {}
    for page, revision in {(each.page_id, each.revision_id) for each in affected}:
        keys = sorted({each.key for each in affected if each.revision_id == revision})
        journal, elsewhere = shelf.journal_of_pages([page]), shelf.journal_of(keys, without=page)
        for edit in np.flatnonzero(journal.activity.edits["revision"] == revision).tolist():
            states = people_around(journal, edit, elsewhere, np.array(keys))
            changes = map(PersonChange, *(person_rows(keys, *each) for each in states))
            found |= {Affected(page, revision, k): c for k, c in zip(keys, changes, strict=True)}
    return found


def _states(tally: Tally, rows: Ints) -> list[ContributionState]:
    scores, steadiness = with_nulls(tally.rated.scores[rows]), tally.rated.steadiness[rows].tolist()
    return list(map(ContributionState, scores, steadiness, tally.sizes[rows].tolist()))
