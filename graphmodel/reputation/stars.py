"""Stars: the fifth of the rated that a value falls in, by midrank, so that equals share stars."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Array, Floats, Ints

MOST_STARS = 5
DIGITS = 12
"""Rates are rounded to this, so that the order of a sum does not split equals."""


@dataclass(frozen=True, slots=True)
class StarScale:
    thresholds: tuple[float, ...]
    """The least value that earns two stars, three, four and five. Empty if nothing is rated."""

    @classmethod
    def among(cls, values: Array, weights: Array | None = None) -> Self:
        """The scale of `values`, of which NaN is unrated, each counted `weights` times."""
        weights = np.ones(len(values)) if weights is None else weights
        rated = ~np.isnan(values) & (weights > 0)
        if not rated.any():
            return cls(())
        distinct, which = np.unique(values[rated].astype(np.float64), return_inverse=True)
        counts = np.bincount(which, weights[rated])
        up_to = counts.cumsum()
        # Rank steps up twice at each value: on reaching it, and on passing it.
        steps = np.column_stack((distinct, np.nextafter(distinct, np.inf))).ravel()
        ranks = np.column_stack((up_to - counts / 2, up_to)).ravel()
        firsts = np.searchsorted(MOST_STARS * ranks, np.arange(1, MOST_STARS) * up_to[-1], "right")
        return cls(tuple(steps[firsts].tolist()))

    def stars(self, values: Array) -> Floats:
        """From 1 to 5, or NaN for the unrated."""
        passed: Ints = np.searchsorted(self.thresholds, values, "right")
        return np.where(np.isnan(values) | (not self.thresholds), np.nan, passed + 1.0)


def stars_of(values: Array) -> Floats:
    return StarScale.among(values).stars(values)


def stars_of_amounts(amounts: Array) -> Floats:
    """Nothing earns no stars. Most authors have nothing, and their midrank would earn three."""
    return stars_of(np.where(amounts > 0, amounts, np.nan))
