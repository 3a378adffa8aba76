"""What one edit changed: the contributions that it judged, and through them, people."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.history.contributors import NOBODY
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.judgments import Judgments, judgments_in, readings_of, spans_of
from graphmodel.quwi.scores import Rated, Tally, author_scores, reader_scores, tally_of


@dataclass(frozen=True, slots=True)
class Reach:
    """Whom and what an edit touched. Its page's journal is enough to tell."""

    judgments: Judgments
    order: Ints
    """Of the judgments: what it cut or restored, what it attended to, the rest; newest first."""
    authors: Ints
    """The keys of those it judged, in that order."""
    readers: Ints
    """The keys of the others who had judged any of the same contributions, latest first."""


def around(journal: Journal, edit: int) -> tuple[Tally, Tally]:
    """The state just before an edit, and just after it."""
    after = journal.activity.until(edit)
    before = after.copy()
    before[edit] = False
    return tally_of(journal, before), tally_of(journal, after)


def people_around(
    journal: Journal, edit: int, elsewhere: Journal, people: Ints
) -> list[tuple[Rated, Rated]]:
    """Their scores as authors and as readers, just before an edit and just after it.

    `journal` is of the edit's page, and `elsewhere` of their others, which the edit leaves alone.
    """
    moment = journal.activity.edits[edit]
    authors = readers = Rated.of(*np.zeros((2, len(people))))
    for _, part in elsewhere.parts():
        tally = tally_of(part, part.activity.until_moment(moment))
        authors += author_scores(part, tally, people)
        readers += reader_scores(part, tally, people)
    return [
        (
            authors + author_scores(journal, here, people),
            readers + reader_scores(journal, here, people),
        )
        for here in around(journal, edit)
    ]


def reach_of(journal: Journal, edit: int) -> Reach:
    """`journal` is of the edit's page alone."""
    activity = journal.activity
    people, debuts = activity.edits["person"], activity.edits["debut"]
    readings = readings_of(activity, activity.until(edit))
    judgments = judgments_in(journal, spans_of(activity, readings[readings == edit]))
    order = judgments.most_telling_first()
    authors = people[activity.contributions["edit"][judgments.contributions[order]]]

    others = spans_of(activity, readings[debuts[readings] != debuts[edit]])
    shared = others.spread(np.isin(others.contributions, judgments.contributions).astype(float))
    readers = people[others.readings[shared > 0]][::-1]
    return Reach(judgments, order, _each_once(authors), _each_once(readers))


def _each_once(keys: Ints) -> Ints:
    named = keys[keys != NOBODY]
    distinct: Ints = named[np.sort(np.unique(named, return_index=True)[1])]
    return distinct
