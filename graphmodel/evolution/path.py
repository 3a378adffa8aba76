"""The evolutionary path of a page: a point for each edit, and the step that led to it."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints
from graphmodel.edits import Edits, edits_of
from graphmodel.errors import InputError, LimitError
from graphmodel.evolution.distances import Metric
from graphmodel.evolution.scaling import DIMENSIONS, Layout, scale
from graphmodel.evolution.steps import Steps, steps_of
from graphmodel.ledger import Ledger
from graphmodel.similarity import overlap_matrix

MOST_POINTS = 100_000
MOST_MATRIX_EDITS = 1_000


@dataclass(frozen=True, slots=True)
class Period:
    """Seconds since 1970, both ends included. None leaves an end open."""

    since: int | None = None
    until: int | None = None

    def edits_in(self, ledger: Ledger, edits: Edits) -> Ints:
        """The numbers of the edits that were finished in the period."""
        times = ledger.revisions["time"][edits.last]
        first = 0 if self.since is None else int(times.searchsorted(self.since))
        stop = len(times) if self.until is None else int(times.searchsorted(self.until, "right"))
        return np.arange(first, stop)


@dataclass(frozen=True, slots=True)
class Path:
    edits: Edits
    steps: Steps
    """Like `edits`, of the whole history."""
    numbers: Ints
    """The edits that have a point."""
    layout: Layout


def path_of(ledger: Ledger, period: Period, dimensions: int, metric: Metric) -> Path:
    if dimensions not in DIMENSIONS:
        raise InputError(f"A path cannot have {dimensions} dimensions. Ask for 1, 2 or 3.")
    edits = edits_of(ledger)
    numbers = _at_most(MOST_POINTS, period.edits_in(ledger, edits), "path")
    phrases = edits.recount(ledger.phrases)

    def distances_from(points: Ints) -> Floats:
        return metric.of(overlap_matrix(phrases, numbers[points], numbers))

    layout = scale(len(numbers), distances_from, dimensions)
    return Path(edits, steps_of(ledger, edits, phrases, metric), numbers, layout)


def distance_matrix(ledger: Ledger, period: Period, metric: Metric) -> tuple[Ints, Floats]:
    """The position of each edit of a period, and the distances between them all."""
    edits = edits_of(ledger)
    positions = edits.last[_at_most(MOST_MATRIX_EDITS, period.edits_in(ledger, edits), "matrix")]
    return positions, metric.of(overlap_matrix(ledger.phrases, positions, positions))


def _at_most(limit: int, numbers: Ints, what: str) -> Ints:
    if len(numbers) > limit:
        raise LimitError(
            f"The period has {len(numbers):,} edits, and a {what} holds at most {limit:,}. "
            "Ask for a shorter period."
        )
    return numbers
