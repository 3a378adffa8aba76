"""Readership: each revision's views, shared among its authors by words (Kramer et al., 4.2.2)."""

import numpy as np

from graphmodel.arrays import Floats, Ints, owners_of
from graphmodel.ledgers.ledger import Ledger

_DIGITS = 6


def readership_of(ledger: Ledger, views: Floats, writers: Ints, count: int) -> Floats:
    """The effective views of `count` people. `views` and `writers` are parallel to revisions.

    A word earns its part of every revision in its spans, which is a difference of running sums.
    """
    words, page_offsets = ledger.words, ledger.page_offsets()
    earned = np.append(0, (views / np.maximum(ledger.revisions["words"], 1)).cumsum())
    runs, signs = words.events()
    opens = np.flatnonzero(signs > 0)
    runs, starts = runs[opens], words.toggles[opens]
    ends = np.where(
        opens + 1 < words.offsets[runs + 1],
        np.append(words.toggles, 0)[opens + 1],
        page_offsets[1:][owners_of(page_offsets)[starts]],
    )
    amounts = words.sizes[runs] * (earned[ends] - earned[starts])
    totals = np.bincount(writers[words.origins[runs]], amounts, count)[:count]
    return totals.astype(np.float64).round(_DIGITS)
