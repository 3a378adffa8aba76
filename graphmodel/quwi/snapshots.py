"""Scores over time, at moments that are the same number of edits apart (the paper's section 4)."""

from dataclasses import dataclass, replace

import numpy as np

from graphmodel.arrays import Floats, Ints, Records
from graphmodel.choices import SNAPSHOTS
from graphmodel.quwi.activity import records
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.scores import Rated, author_scores, page_scores, ratio, reader_scores, tally_of

WIKI_SNAPSHOT = np.dtype(
    [
        ("time", np.int64),
        ("edits", np.int64),
        ("pages", np.int64),  # that have words
        ("score", np.float64),
        ("first_pages_score", np.float64),  # of the pages that had words at the first snapshot
    ]
)


@dataclass(frozen=True, slots=True)
class PersonSnapshots:
    edits: Ints
    """The edit after which each snapshot is taken."""
    as_author: Rated
    as_reader: Rated


def moments(stream: Ints, count: int) -> Ints:
    """The edits that end `count` equal parts of a stream; every edit, if there are fewer."""
    count = min(count, len(stream))
    return stream[-(-len(stream) * np.arange(1, count + 1) // max(count, 1)) - 1]


def page_snapshots(journal: Journal, count: int = SNAPSHOTS) -> tuple[Ints, Floats]:
    """The moments, and a row of every page's score for each."""
    activity = journal.activity
    edits = moments(activity.chronology(), count)
    columns = [np.empty((len(edits), 0))]
    for _, part in journal.parts():
        brief = replace(part, activity=part.activity.without_attention())
        happened = map(brief.activity.until_moment, activity.edits[edits])
        columns.append(np.array([page_scores(brief, tally_of(brief, h)).scores for h in happened]))
    return edits, np.hstack(columns)


def wiki_snapshots(journal: Journal, edits: Ints, scores: Floats) -> Records:
    """`WIKI_SNAPSHOT` rows, from `page_snapshots`."""
    activity, scored = journal.activity, ~np.isnan(scores)
    return records(
        WIKI_SNAPSHOT,
        activity.edits["time"][edits],
        np.array([activity.until(edit).sum() for edit in edits]),
        scored.sum(axis=1),
        *(
            ratio(scores.sum(axis=1, where=among), among.sum(axis=1))
            for among in (scored, scored & scored[:1])
        ),
    )


def person_snapshots(journal: Journal, person: int, count: int = SNAPSHOTS) -> PersonSnapshots:
    """From her first edit on. The journal is of the pages that she edited."""
    activity, people = journal.activity, np.array([person])
    stream = activity.chronology()
    edits = moments(stream[np.cumsum(activity.edits["person"][stream] == person) > 0], count)
    as_author, as_reader = [], []
    for edit in edits:
        tally = tally_of(journal, activity.until(edit))
        as_author.append(author_scores(journal, tally, people))
        as_reader.append(reader_scores(journal, tally, people))
    return PersonSnapshots(edits, Rated.join(as_author), Rated.join(as_reader))
