"""Score a wiki. This is the only part of QuWi that needs Numba."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Ints, offsets_of, owners_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.activity import Activity, activity_of, records
from graphmodel.quwi.journal import STANDING, Journal
from graphmodel.quwi.kernels.marks import index_marks
from graphmodel.quwi.kernels.stream import Stream, run_stream
from graphmodel.quwi.scores import FIRST_READER_SCORE, LEAST_READER_SCORE, Rated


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


def score_wiki(record: WikiRecord) -> Outcome:
    activity = activity_of(record.ledger, record.edits, record.counted)
    return score_activity(activity, record.settings.attention)


def score_activity(activity: Activity, attention: float) -> Outcome:
    edits, contributions = activity.edits, activity.contributions
    debuts = edits["debut"] == np.arange(len(edits))
    visits_until = offsets_of(debuts)
    visits = visits_until[edits["debut"]]
    people, visitors = _number_people(edits["person"][debuts])
    pages = activity.page_offsets()
    page_starts = pages[owners_of(pages)]
    born = offsets_of(np.bincount(contributions["birth"], minlength=len(edits)))
    marks = index_marks(
        page_starts,
        born,
        activity.marks["edit"].astype(np.int64),
        activity.marks["contribution"].astype(np.int64),
        activity.values(),
    )
    stream = Stream(
        order=activity.chronology(),
        counted=edits["counted"].copy(),
        visits=visits,
        first_visits=visits_until[page_starts],
        visits_until=visits_until,
        visitors=visitors,
        owners=visits[contributions["edit"]],
        sizes=contributions["size"].astype(np.float64),
        attention=float(attention),
        first_score=FIRST_READER_SCORE,
        least_score=LEAST_READER_SCORE,
    )
    standings, authors, readers, agreement = run_stream(stream, marks)
    return Outcome(
        Journal(activity, records(STANDING, *standings.T), attention),
        people,
        Rated.of(*authors[: len(people)].T),
        Rated.of(*readers[: len(people)].T),
        Rated.of(*agreement[visits].T),
    )


def _number_people(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys, and a number for each key given. Each `NOBODY` is someone new."""
    named = keys != NOBODY
    people, places = np.unique(keys[named], return_inverse=True)
    numbers = len(people) + np.cumsum(~named) - 1
    numbers[named] = places
    return people, numbers
