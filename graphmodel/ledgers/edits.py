"""Edits: consecutive revisions by one person count as one, with the last one's text."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Bools, Ints, offsets_of, owners_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.ledger import Ledger, Runs


@dataclass(frozen=True, slots=True)
class Edits:
    """The edits of a ledger, numbered page by page, each page in order."""

    of_position: Ints
    """Each revision's edit; -1 for a revision that cannot be read."""
    last: Ints
    """The position of each edit's last revision, whose text it has."""
    people: Ints
    """The key of whoever made each edit."""
    page_ends: Ints
    """For each edit, one more than the number of its page's last edit."""

    def __len__(self) -> int:
        return len(self.last)

    def recount(self, runs: Runs) -> Runs:
        """The same runs in edits, not positions. One that no edit kept has no toggles."""
        owners, edits = owners_of(runs.offsets), self.of_position[runs.toggles]
        opens = np.ones(len(edits), np.bool_)
        opens[1:] = (owners[1:] != owners[:-1]) | (edits[1:] != edits[:-1])
        starts = np.flatnonzero(opens)
        # Toggles within one edit cancel in pairs.
        kept = starts[np.diff(starts, append=len(edits)) % 2 == 1]
        offsets = offsets_of(np.bincount(owners[kept], minlength=len(runs)))
        return Runs(self.of_position[runs.origins], runs.sizes, offsets, edits[kept])

    def lifetimes(self, recounted: Runs, counted: Bools | None = None) -> Ints:
        """How many edits, of those that are `counted`, have each run in their text."""
        before = np.arange(len(self) + 1) if counted is None else offsets_of(counted)
        _, signs = recounted.events()
        sums = offsets_of(-signs * before[recounted.toggles])
        closed = sums[recounted.offsets[1:]] - sums[recounted.offsets[:-1]]
        lifetimes: Ints = closed + recounted.alive * before[self.page_ends[recounted.origins]]
        return lifetimes


def edits_of(ledger: Ledger, people: Ints | None = None) -> Edits:
    """Group a ledger's revisions. `people` replaces each one's author, to join accounts."""
    positions = np.flatnonzero(ledger.revisions["readable"])
    who = (ledger.revisions["author"] if people is None else people)[positions]
    pages = ledger.revisions["page"][positions]
    ends_page, ends_edit = np.ones((2, len(positions)), np.bool_)
    ends_page[:-1] = pages[:-1] != pages[1:]
    ends_edit[:-1] = ends_page[:-1] | (who[:-1] != who[1:]) | (who[:-1] == NOBODY)
    of_position = np.full(len(ledger.revisions), -1)
    of_position[positions] = np.cumsum(ends_edit) - ends_edit
    page_ends = np.flatnonzero(ends_page[ends_edit]) + 1
    each_page_end = np.repeat(page_ends, np.diff(page_ends, prepend=0))
    return Edits(of_position, positions[ends_edit], who[ends_edit], each_page_end)
