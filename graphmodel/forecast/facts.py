"""A wiki's record, with what was known of each revision and what then became of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Bools, Ints, Records, offsets_of, owners_of
from graphmodel.forecast.changes import NEVER, UNDO_RADIUS, changes_of
from graphmodel.forecast.past import record_of_past
from graphmodel.forecast.revisions import authors_of, known_of, moments_of
from graphmodel.ledgers.record import WikiRecord
from graphmodel.times import DAY

_SETTLING_TIME = 30 * DAY


@dataclass(frozen=True, slots=True)
class Facts:
    record: WikiRecord
    known: Records
    undoers: Ints
    moments: Ints
    """Each revision's place in the order of time."""

    @classmethod
    def of(cls, record: WikiRecord) -> Self:
        changes = changes_of(record.ledger, authors_of(record))
        moments = moments_of(record.ledger.revisions)
        return cls(record, known_of(record, changes), changes.undoers, moments)

    def before(self, happened: Bools) -> Self:
        """The facts of the revisions that `happened`: any number of each page's first."""
        places = np.append(np.where(happened, offsets_of(happened)[:-1], NEVER), NEVER)
        return type(self)(
            record_of_past(self.record, happened),
            self.known[happened],
            places[self.undoers[happened]],
            self.moments[happened],
        )

    def undone(self) -> Bools:
        """Which revisions were undone by one that stood. Vandals undo their undoers too."""
        undone = np.zeros(len(self.undoers), np.bool_)
        for position in np.flatnonzero(self.undoers != NEVER)[::-1].tolist():
            undone[position] = not undone[self.undoers[position]]
        return undone

    def settled(self) -> Bools:
        """Which revisions have had their chance to be undone."""
        revisions, offsets = self.record.ledger.revisions, self.record.ledger.page_offsets()
        followed = np.arange(len(revisions)) + UNDO_RADIUS < offsets[1:][owners_of(offsets)]
        old = revisions["time"] + _SETTLING_TIME <= revisions["time"].max(initial=0)
        settled: Bools = (followed | old) & revisions["readable"]
        return settled
