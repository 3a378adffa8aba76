"""Boosted trees as plain numbers, applied and explained with NumPy alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Array, Floats, Ints

DEPTH = 4
SPLITS, NODES = 2**DEPTH - 1, 2 ** (DEPTH + 1) - 1
DIGITS = 4
"""Of a probability, as it is stored or served."""
_ROWS_AT_ONCE = 2048


@dataclass(frozen=True, slots=True)
class Trees:
    """Full binary trees, a row for each. The children of node n are 2n + 1 and 2n + 2."""

    bias: float
    splits: Ints
    """The signal that each inner node tests. Above its threshold is the second child."""
    thresholds: Floats
    values: Floats
    """What each leaf adds to the log odds; for an inner node, the mean of what is below it."""

    def probabilities(self, signals: Array) -> Floats:
        log_odds, trees = np.full(len(signals), self.bias), np.arange(len(self.values))
        for start in range(0, len(signals), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            *_, (_, _, leaves) = self._descend(signals[rows])
            log_odds[rows] += self.values[trees, leaves].sum(axis=1)
        probabilities: Floats = 1 / (1 + np.exp(-log_odds))
        return probabilities

    def effects(self, signals: Array) -> Floats:
        """How far each signal moves each row's log odds from the average: Saabas's method."""
        effects, trees = np.zeros(signals.size), np.arange(len(self.values))
        for cells, parents, children in self._descend(signals):
            steps = self.values[trees, children] - self.values[trees, parents]
            effects += np.bincount(cells.ravel(), steps.ravel(), signals.size)
        return effects.reshape(signals.shape)

    def _descend(self, signals: Array) -> Iterator[tuple[Ints, Ints, Ints]]:
        """For each level, by row and tree: the cell of `signals` tested, the node, its child."""
        cells, firsts = signals.ravel(), np.arange(len(self.values)) * SPLITS
        rows = np.arange(len(signals))[:, None] * signals.shape[1]
        nodes = np.zeros((len(signals), len(firsts)), np.intp)
        for _ in range(DEPTH):
            places = firsts + nodes
            tested = rows + self.splits.take(places)
            children = 2 * nodes + 1 + (cells.take(tested) > self.thresholds.take(places))
            yield tested, nodes, children
            nodes = children


@dataclass(frozen=True, slots=True)
class Trained:
    models: Sequence[Trees]
    """One for words, or one for each fold of revisions; none if there is a `shortfall`."""
    examples: int
    """Edits with a known outcome."""
    shortfall: str | None = None
