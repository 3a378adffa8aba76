"""How long each author's phrases last, and the Kaplan-Meier estimate for all authors at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Array, Floats, Ints, offsets_of, owners_of
from graphmodel.reputation.stars import DIGITS

PAPERS_K = 10


@dataclass(frozen=True, slots=True)
class LifeTables:
    """A table for each author, end to end: a row for each age at which phrases were last seen."""

    offsets: Ints
    ages: Ints
    """In edits, rising within a table."""
    died: Ints
    censored: Ints
    """Phrases that are still alive, at that age."""
    later_edits: Ints
    """For each author, the most edits that have followed any of her writing."""

    def __len__(self) -> int:
        return len(self.later_edits)

    @classmethod
    def tally(cls, authors: Ints, ages: Ints, died: Ints, censored: Ints, later: Ints) -> Self:
        """Tables from observations in any order. `authors` index `later`."""
        width = int(ages.max(initial=0)) + 1
        rows, row_of = np.unique(authors * width + ages, return_inverse=True)
        return cls(
            offsets_of(np.bincount(rows // width, minlength=len(later))),
            rows % width,
            np.bincount(row_of, died).astype(np.int64),
            np.bincount(row_of, censored).astype(np.int64),
            later,
        )

    @classmethod
    def of_lists(
        cls,
        ages: Sequence[Sequence[int]],
        died: Sequence[Sequence[int]],
        censored: Sequence[Sequence[int]],
        later_edits: Sequence[int],
    ) -> Self:
        """Tables as the graph keeps them, with a list for each author."""
        ages_, died_, censored_ = (
            np.array([cell for table in column for cell in table], np.int64)
            for column in (ages, died, censored)
        )
        offsets = offsets_of(np.array([len(table) for table in ages], np.int64))
        return cls(offsets, ages_, died_, censored_, np.array(later_edits, np.int64))

    def only(self, author: int) -> "LifeTables":
        start, stop = self.offsets[author : author + 2]
        ages, died, censored = (each[start:stop] for each in (self.ages, self.died, self.censored))
        offsets = np.array([0, stop - start])
        return LifeTables(offsets, ages, died, censored, self.later_edits[[author]])

    def at_risk(self) -> Ints:
        """For each row, the author's phrases that reached that age."""
        before = offsets_of(self.died + self.censored)
        reached: Ints = before[self.offsets[1:]][owners_of(self.offsets)] - before[:-1]
        return reached

    def last(self, column: Array) -> Array:
        """Each table's last cell in a column, or 0 if it is empty."""
        return np.where(np.diff(self.offsets) > 0, np.append(column, 0)[self.offsets[1:] - 1], 0)

    def horizons(self) -> Ints:
        """The largest K at which each author is rated. A curve that ends above 0 stops there."""
        ends_above_zero = self.last(self.censored) > 0
        followed = np.minimum(self.later_edits, self.last(self.ages))
        return np.where(ends_above_zero, followed, self.later_edits)

    def survival_rates(self, k: int) -> Floats:
        """Each author's edit survival rate S(k), or NaN if she is unrated."""
        rates = np.ones(len(self))
        passed = np.where(self.ages <= k, 1 - self.died / self.at_risk(), 1)
        np.multiply.at(rates, owners_of(self.offsets), passed)
        return np.where(self.horizons() >= k, rates.round(DIGITS), np.nan)


def choose_k(tables: LifeTables, words: Ints) -> int:
    """The paper's K, or the largest below it that does not leave most `words` unrated."""
    horizons = tables.horizons()
    fair = (k for k in range(PAPERS_K, 1, -1) if 2 * words[horizons >= k].sum() >= words.sum())
    return next(fair, 1)
