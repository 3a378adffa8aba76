"""Score a wiki. This is the only part of QuWi that needs Numba."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphmodel.arrays import Ints, Records, offsets_of, owners_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.parts import parts_of_record
from graphmodel.ledgers.record import WikiRecord
from graphmodel.mapping import mapped_zeros
from graphmodel.quwi.activity import MARK, Activity, activity_of
from graphmodel.quwi.journal import STANDING, Journal
from graphmodel.quwi.kernels.marks import Marks, sort_by_edit, take_frames
from graphmodel.quwi.kernels.state import Stream
from graphmodel.quwi.kernels.stream import run_stream
from graphmodel.quwi.scores import FIRST_READER_SCORE, LEAST_READER_SCORE, Rated

_FREE_SWEEP = 3.0  # about what the rest of an edit costs


@dataclass(frozen=True, slots=True)
class Outcome:
    journal: Journal
    """Its edits are numbered as the record's are."""
    people: Ints
    """Everyone who edited, sorted, without `NOBODY`."""
    authors: Rated
    readers: Rated
    """The final scores of `people`."""
    visits: Rated
    """For each edit, the final mean goodness of its editor's judgments on its page."""

    def parts(self) -> Iterator[Self]:
        """The same for a few whole pages at a time. People all stay."""
        for edits, journal in self.journal.parts():
            visits = Rated(self.visits.scores[edits], self.visits.steadiness[edits])
            yield replace(self, journal=journal, visits=visits)


def score_wiki(record: WikiRecord) -> Outcome:
    parts = (activity_of(p.ledger, p.edits, p.counted) for p in parts_of_record(record))
    return score_activity(Activity.join(parts), record.settings.attention)


def score_activity(activity: Activity, attention: float) -> Outcome:
    edits, contributions = activity.edits, activity.contributions
    debuts = edits["debut"] == np.arange(len(edits))
    visits_until = offsets_of(debuts)
    visits = visits_until[edits["debut"]]
    people, visitors = _number_people(edits["person"][debuts])
    pages = activity.page_offsets()
    page_starts = pages[owners_of(pages)]
    stream = Stream(
        order=activity.chronology(),
        counted=edits["counted"].copy(),
        page_starts=page_starts,
        visits=visits,
        visits_until=visits_until,
        visitors=visitors,
        owners=visits[contributions["edit"]],
        sizes=contributions["size"].astype(np.float64),
        attention=float(attention),
        first_score=FIRST_READER_SCORE,
        least_score=LEAST_READER_SCORE,
        free_sweep=_FREE_SWEEP,
    )
    standings = mapped_zeros(len(edits), STANDING)
    rows = standings.view((np.float64, len(STANDING.names or ())))
    authors, readers, agreement = run_stream(stream, _index_marks(activity, page_starts), rows)
    return Outcome(
        Journal(activity, standings, attention),
        people,
        Rated.of(*authors[: len(people)].T),
        Rated.of(*readers[: len(people)].T),
        Rated.of(*agreement[visits].T),
    )


def _index_marks(activity: Activity, page_starts: Ints) -> Marks:
    count = len(activity.edits)

    def by_edit(marks: Records) -> tuple[Ints, Records]:
        ordered = mapped_zeros(len(marks), MARK)
        return sort_by_edit(marks, count, ordered), ordered

    born = offsets_of(np.bincount(activity.contributions["birth"], minlength=count))
    firsts = born[page_starts]
    offsets, changes = by_edit(activity.without_attention().marks)
    marks = Marks(
        firsts,
        born[1:] - firsts,
        *by_edit(activity.marks),
        offsets,
        changes["contribution"] - firsts[changes["edit"]],
        replace(activity, marks=changes).values(),
        mapped_zeros(len(changes), np.float64),
        mapped_zeros(3 * count, np.int64).reshape(count, 3),
    )
    take_frames(marks, page_starts)
    return marks


def _number_people(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys, and a number for each key given. Each `NOBODY` is someone new."""
    named = keys != NOBODY
    people, places = np.unique(keys[named], return_inverse=True)
    numbers = len(people) + np.cumsum(~named) - 1
    numbers[named] = places
    return people, numbers
