"""Activity, with each editor's standing at the moment of her edit.

Pages affect one another only through those standings. So once they are known, a page's journal
alone gives every judgment and score on that page, at any moment, with no need of the engine.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from graphmodel.arrays import Records, groups_of, pack, unpack
from graphmodel.mapping import concatenated_columns
from graphmodel.quwi.activity import TABLES, Activity

STANDING = np.dtype(
    [
        ("author_score", np.float64),  # NaN while she is unrated
        ("author_steadiness", np.float64),
        ("reader_score", np.float64),
        ("reader_steadiness", np.float64),
        # Score times steadiness over the greatest steadiness so far: the terms of a word's score.
        ("author_credit", np.float64),
        ("reader_credit", np.float64),
    ]
)
_TABLES = (*TABLES, STANDING)
_ROWS_AT_ONCE = 100_000


@dataclass(frozen=True, slots=True)
class Journal:
    activity: Activity
    standings: Records
    """A `STANDING` for each edit, from just before it. No later edit changes it."""
    attention: float
    """The weight of a judgment that is not at a mark."""

    def parts(self) -> Iterator[tuple[slice, Self]]:
        """A few whole pages at a time: which edits they have, and their own journal."""
        bounds = self.activity.page_bounds()
        for pages in groups_of(bounds.sum(axis=0), _ROWS_AT_ONCE):
            rows = list(map(slice, bounds[:, pages.start].tolist(), bounds[:, pages.stop].tolist()))
            yield (
                rows[0],
                type(self)(self.activity.part(rows), self.standings[rows[0]], self.attention),
            )

    def packed_pages(self) -> Iterator[bytes]:
        """Each page's part, in bytes that do not depend on the pages beside it."""
        bounds = self.activity.page_bounds()
        apart = self.activity.copy().renumber(np.diff(bounds), -1)
        # As bytes, which are far quicker to slice and copy than rows are.
        flat = [table.view(np.uint8) for table in (*apart.tables(), self.standings)]
        cuts = (bounds[[0, 1, 2, 0]].T * [table.itemsize for table in _TABLES]).tolist()
        attention = np.array([self.attention], np.float64)
        for starts, ends in pairwise(cuts):
            parts = (table[a:b] for table, a, b in zip(flat, starts, ends, strict=True))
            yield pack([*parts, attention])

    @classmethod
    def from_pages(cls, packed: Iterable[bytes]) -> Self:
        """One journal of any of the `packed_pages`."""
        dtypes = (*_TABLES, np.dtype(np.float64))
        pages = (unpack(page, dtypes) for page in packed)
        (*tables, standings, attention), counts = concatenated_columns(pages, dtypes)
        activity = Activity(*tables).renumber(counts)
        return cls(activity, standings, float(attention[0]) if len(attention) else 1.0)
