"""What each edit did to the path: how far it went, how sharply it turned, and what kind it is."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from graphmodel.arrays import Array, Bools, Floats, Ints
from graphmodel.choices import Metric
from graphmodel.ledgers.edits import Edits
from graphmodel.ledgers.ledger import Ledger, Runs
from graphmodel.ledgers.similarity import Overlap

_NEARLY_BACK = 0.1  # of the step's length
_MOSTLY = 2  # times as many words one way as the other


class StepKind(StrEnum):
    GROWTH = "growth"
    REPLACEMENT = "replacement"
    REMOVAL = "removal"
    REVERT = "revert"
    EDIT_WAR = "edit war"
    UNCHANGED = "unchanged"


@dataclass(frozen=True, slots=True)
class Steps:
    """An entry for each edit of a page. The first is the step from the empty text."""

    lengths: Floats
    angles: Floats
    """In degrees, between the step and the one before: 180 is straight on. NaN if either is 0."""
    kinds: list[StepKind]
    words_added: Ints
    """Restored words too."""
    words_removed: Ints


def steps_of(ledger: Ledger, edits: Edits, phrases: Runs, metric: Metric) -> Steps:
    """`phrases` are the ledger's, recounted in `edits`."""
    with_last, with_second_last = _recent_overlaps(phrases, len(edits))
    lengths, across = with_last.distances(metric), with_second_last.distances(metric)
    added, removed = _turnover(edits.recount(ledger.words), len(edits))
    targets = _revert_targets(ledger, edits, with_last.city_block, with_second_last.city_block)
    rules = {
        StepKind.UNCHANGED: with_last.city_block == 0,
        StepKind.EDIT_WAR: _at_war(targets),
        StepKind.REVERT: targets >= 0,
        StepKind.GROWTH: added > _MOSTLY * removed,
        StepKind.REMOVAL: removed > _MOSTLY * added,
        StepKind.REPLACEMENT: np.ones(len(edits), np.bool_),
    }
    names, first_true = list(rules), np.argmax(list(rules.values()), axis=0)
    kinds = [names[rule] for rule in first_true.tolist()]
    return Steps(lengths, _angles(_delayed(lengths, 1), lengths, across), kinds, added, removed)


def _turnover(runs: Runs, count: int) -> tuple[Ints, Ints]:
    """How much each edit adds, and how much it removes."""
    owners, signs = runs.events()
    totals = np.bincount(2 * runs.toggles + (signs < 0), runs.sizes[owners], 2 * count)
    return totals[::2].astype(np.int64), totals[1::2].astype(np.int64)


def _recent_overlaps(runs: Runs, count: int) -> tuple[Overlap, Overlap]:
    """Each edit against the one before it, and against the one before that."""
    added, removed = _turnover(runs, count)
    sizes = np.cumsum(added - removed)
    owners, _ = runs.events()
    at_once = 1 + np.flatnonzero((np.diff(owners) == 0) & (np.diff(runs.toggles) == 1))
    undone = np.bincount(runs.toggles[at_once], runs.sizes[owners[at_once]], count).astype(np.int64)
    across = added + removed + _delayed(added + removed, 1) - 2 * undone
    earlier = _delayed(sizes, 2)
    return (
        Overlap(sizes - added, _delayed(sizes, 1), sizes),
        Overlap((earlier + sizes - across) // 2, earlier, sizes),
    )


def _delayed(values: Array, lag: int) -> Array:
    return np.pad(values, (lag, 0))[: len(values)]


def _angles(first: Floats, second: Floats, across: Floats) -> Floats:
    """By the law of cosines on the true distances, which the drawn path only approximates."""
    products = np.where(first * second > 0, 2 * first * second, np.nan)
    cosines = (first**2 + second**2 - across**2) / products
    angles: Floats = np.degrees(np.arccos(cosines.clip(-1, 1)))
    return angles


def _revert_targets(ledger: Ledger, edits: Edits, lengths: Ints, across: Ints) -> Ints:
    """The earlier edit that each one goes back to, or -1."""
    numbers = np.arange(len(edits))
    nearly_back = (lengths > 0) & (across <= _NEARLY_BACK * lengths) & (numbers >= 2)
    targets = np.where(nearly_back, numbers - 2, -1)
    reverting = np.flatnonzero(ledger.revisions["reverts"])
    restored = reverting - ledger.revisions["reverts"][reverting] - 1
    by, to = edits.of_position[reverting], edits.of_position[restored]
    # Undoing one's own revisions within an edit leaves no mark on the path.
    of_others = restored < edits.last[np.maximum(by - 1, 0)]
    targets[by[of_others & (by > 0)]] = to[of_others & (by > 0)]
    return targets


def _at_war(targets: Ints) -> Bools:
    """Reverts that bring back what an earlier revert undid, and those earlier reverts."""
    at_war = np.zeros(len(targets), np.bool_)
    undone_by = np.full(len(targets), -1)
    for edit in np.flatnonzero(targets >= 0).tolist():
        target = targets[edit]
        if undone_by[target] >= 0:
            at_war[[undone_by[target], edit]] = True
        undone_by[target + 1 : edit] = edit
    return at_war
