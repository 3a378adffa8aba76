"""How alike two revisions of a page are, as sets of phrases (Kramer et al., 4.5 and 4.6).

A revision differs from the one before by a few toggles, so its overlap with anything is a running
sum over toggles, and no phrase set is ever built. Runs recounted in edits work just as well.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphmodel.arrays import Floats, Ints
from graphmodel.choices import Metric
from graphmodel.ledgers.ledger import Runs

_ROWS_AT_ONCE = 128  # bounds the dense table of runs by rows


@dataclass(frozen=True, slots=True)
class Overlap:
    """Pairs of phrase sets. The three arrays broadcast to the shape of `shared`."""

    shared: Ints
    first_sizes: Ints
    second_sizes: Ints

    @property
    def city_block(self) -> Ints:
        """Phrases that only one of the two has."""
        distances: Ints = self.first_sizes + self.second_sizes - 2 * self.shared
        return distances

    @property
    def jaccard(self) -> Floats:
        """Phrases in both over phrases in either. Two empty texts are the same text."""
        either = self.first_sizes + self.second_sizes - self.shared
        similarities: Floats = np.divide(
            self.shared, either, out=np.ones(either.shape), where=either > 0
        )
        return similarities

    def distances(self, metric: Metric) -> Floats:
        return 1 - self.jaccard if metric is Metric.JACCARD else self.city_block.astype(np.float64)


def sizes_at(runs: Runs, positions: Ints) -> Ints:
    """How many phrases each revision has."""
    return _totals_at(runs, runs.sizes, positions)


def overlap_with(runs: Runs, position: int, others: Ints) -> Overlap:
    """One revision against each of `others`."""
    own = runs.sizes * runs.present_at(position)
    return Overlap(_totals_at(runs, own, others), own.sum(keepdims=True), sizes_at(runs, others))


def overlap_matrix(runs: Runs, rows: Ints, columns: Ints) -> Overlap:
    """Each of `rows` against each of `columns`. It is quickest with the fewer as rows."""
    row_stops, row_of = np.unique(rows, return_inverse=True)
    column_stops, column_of = np.unique(columns, return_inverse=True)
    to_rows, to_columns = _changes(runs, row_stops), _changes(runs, column_stops)
    shared = np.empty((len(row_stops), len(column_stops)), np.int32)
    held = np.zeros((len(runs), 1), np.int32)
    for start in range(0, len(row_stops), _ROWS_AT_ONCE):
        block = slice(start, start + _ROWS_AT_ONCE)
        steps = to_rows[block].T.toarray(order="C") * runs.sizes.astype(np.int32)[:, None]
        held = held[:, -1:] + steps.cumsum(axis=1, dtype=np.int32)
        shared[block] = (to_columns @ held).T.cumsum(axis=1, dtype=np.int32)
    return Overlap(
        shared[np.ix_(row_of, column_of)],
        sizes_at(runs, rows).astype(np.int32)[:, None],
        sizes_at(runs, columns).astype(np.int32)[None, :],
    )


def _totals_at(runs: Runs, weights: Ints, positions: Ints) -> Ints:
    owners, signs = runs.events()
    steps = np.bincount(runs.toggles, signs * weights[owners], positions.max(initial=0) + 1)
    totals: Ints = steps.cumsum()[positions].astype(np.int64)
    return totals


def _changes(runs: Runs, stops: Ints) -> Any:
    """A sparse table of stops by runs: +1 where a run has come since the last stop, -1 gone."""
    from scipy.sparse import csr_array  # slow to import, and ratings do without it

    owners, signs = runs.events()
    stop_of = np.searchsorted(stops, np.arange(runs.toggles.max(initial=0) + 1))[runs.toggles]
    changes = csr_array((signs.astype(np.int32), (stop_of, owners)), (len(stops) + 1, len(runs)))
    changes.eliminate_zeros()
    return changes[:-1]
