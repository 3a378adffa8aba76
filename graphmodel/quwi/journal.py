"""Activity, with each editor's standing at the moment of her edit.

Pages affect one another only through those standings. So once they are known, a page's journal
alone gives every judgment and score on that page, at any moment, with no need of the engine.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from graphmodel.arrays import Ints, Records, offsets_of, pack, unpack
from graphmodel.quwi.activity import CONTRIBUTION, EDIT, MARK, Activity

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
_TABLES = (EDIT, CONTRIBUTION, MARK, STANDING)


@dataclass(frozen=True, slots=True)
class Journal:
    activity: Activity
    standings: Records
    """A `STANDING` for each edit, from just before it. No later edit changes it."""
    attention: float
    """The weight of a judgment that is not at a mark."""

    def packed_pages(self) -> Iterator[bytes]:
        """Each page's part, in bytes that do not depend on the pages beside it."""
        activity = self.activity
        edits = activity.page_offsets()
        contributions = np.searchsorted(activity.contributions["birth"], edits)
        bounds = np.array([edits, contributions, activity.mark_offsets()[contributions], edits])
        tables = [activity.edits.copy(), activity.contributions.copy(), activity.marks.copy()]
        _renumber(tables, bounds, -1)
        # As bytes, which are far quicker to slice and copy than rows are.
        flat = [table.view(np.uint8) for table in (*tables, self.standings)]
        cuts = (bounds.T * [table.itemsize for table in _TABLES]).tolist()
        attention = np.array([self.attention], np.float64)
        for starts, ends in pairwise(cuts):
            parts = (table[a:b] for table, a, b in zip(flat, starts, ends, strict=True))
            yield pack([*parts, attention])

    @classmethod
    def from_pages(cls, packed: Sequence[bytes]) -> Self:
        """One journal of any of the `packed_pages`."""
        pages = [unpack(page, [np.uint8] * len(_TABLES) + [np.float64]) for page in packed]
        tables, bounds = [], []
        for number, dtype in enumerate(_TABLES):
            parts = [page[number] for page in pages]
            tables.append(np.concatenate([np.empty(0, np.uint8), *parts]).view(dtype))
            bounds.append(offsets_of(np.array([len(part) // dtype.itemsize for part in parts])))
        _renumber(tables[:3], np.array(bounds), 1)
        return cls(Activity(*tables[:3]), tables[3], float(pages[0][-1][0]) if pages else 1.0)


def _renumber(tables: Sequence[Records], bounds: Ints, sign: int) -> None:
    """Add or take away each page's first edit and first contribution, wherever rows name one."""
    edits, contributions, marks = tables
    first_edits, first_contributions = sign * bounds[:2, :-1]
    counts = np.diff(bounds)
    edits["debut"] += np.repeat(first_edits, counts[0])
    for field in ("edit", "birth"):
        contributions[field] += np.repeat(first_edits, counts[1])
    marks["edit"] += np.repeat(first_edits, counts[2])
    marks["contribution"] += np.repeat(first_contributions, counts[2])
