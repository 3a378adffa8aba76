"""The evolutionary path of a page: a point for each edit, and the step that led to it."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints
from graphmodel.choices import Metric
from graphmodel.errors import InputError, LimitError
from graphmodel.evolution.scaling import DIMENSIONS, Layout, scale
from graphmodel.evolution.steps import Steps, steps_of
from graphmodel.ledgers.edits import Edits, edits_of
from graphmodel.ledgers.ledger import Ledger
from graphmodel.ledgers.similarity import overlap_matrix

MOST_POINTS = 100_000
MOST_MATRIX_EDITS = 1_000


@dataclass(frozen=True, slots=True)
class Path:
    edits: Edits
    steps: Steps
    """Like `edits`, of the whole history."""
    numbers: Ints
    """The edits that have a point."""
    layout: Layout


def path_of(ledger: Ledger, span: range, dimensions: int, metric: Metric) -> Path:
    """Of the edits that end within a span of positions."""
    if dimensions not in DIMENSIONS:
        raise InputError(f"A path cannot have {dimensions} dimensions. Ask for 1, 2 or 3.")
    edits = edits_of(ledger)
    numbers = _at_most(MOST_POINTS, edits_in(edits, span), "path")
    phrases = edits.recount(ledger.phrases)

    def distances_from(points: Ints) -> Floats:
        return overlap_matrix(phrases, numbers[points], numbers).distances(metric)

    layout = scale(len(numbers), distances_from, dimensions)
    return Path(edits, steps_of(ledger, edits, phrases, metric), numbers, layout)


def distance_matrix(ledger: Ledger, span: range, metric: Metric) -> tuple[Ints, Floats]:
    """The position of each edit in a span of positions, and the distances between them all."""
    edits = edits_of(ledger)
    positions = edits.last[_at_most(MOST_MATRIX_EDITS, edits_in(edits, span), "matrix")]
    return positions, overlap_matrix(ledger.phrases, positions, positions).distances(metric)


def edits_in(edits: Edits, span: range) -> Ints:
    """The numbers of the edits that end within a span of positions."""
    return np.flatnonzero((edits.last >= span.start) & (edits.last < span.stop))


def _at_most(limit: int, numbers: Ints, what: str) -> Ints:
    if len(numbers) > limit:
        raise LimitError(
            f"The period has {len(numbers):,} edits, and a {what} holds at most {limit:,}. "
            "Ask for a shorter period."
        )
    return numbers
