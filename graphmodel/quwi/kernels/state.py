"""What the pass over the edits is given, and what it keeps. A *visit* is one person on one page."""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Bools, Floats, Ints
from graphmodel.compiling import step
from graphmodel.quwi.kernels.marks import Marks

TOTAL, STEADINESS = 0, 1
"""The columns of a weighted mean."""
END, FRESH = -1, -2
"""In place of the next visit on a person's list of stale ones."""


class Stream(NamedTuple):
    order: Ints
    counted: Bools
    page_starts: Ints
    """For each edit, the first of its page."""
    visits: Ints
    """Each edit's visit. Visits are numbered page by page, in order of first edit."""
    visits_until: Ints
    """For each edit, the number of visits begun before it."""
    visitors: Ints
    """Each visit's person."""
    owners: Ints
    sizes: Floats
    """For each contribution, its author's visit and its size as written."""
    attention: float
    first_score: float
    least_score: float
    free_sweep: float
    """The changes, for each contribution, that a page may have and still be swept at every edit."""


class State(NamedTuple):
    totals: Floats
    steadiness: Floats
    """For each contribution, Σv·j and Σv."""
    authors: Floats
    readers: Floats
    """For each person, the columns of a weighted mean."""
    agreement: Floats
    """Each visit's part of `readers`."""
    readings: Ints
    seen: Ints
    """For each visit, its latest counted edit, and how many contributions the page then had."""
    first_stale: Ints
    next_stale: Ints
    latest: Ints
    allowance: Floats
    """At each page's first edit: its latest counted one, and the work to allow before a sweep."""
    own: Floats
    values: Floats
    weights: Floats
    changes: Floats
    """Scratch lists: one by visit, and three as long as the longest page."""


@step
def initial_state(stream: Stream, marks: Marks) -> State:
    contributions, visits, edits = len(stream.sizes), len(stream.visitors), len(stream.order)
    people = stream.visitors.max() + 1 if visits else 0
    longest = marks.counts.max() if visits else 0
    return State(
        np.zeros(contributions),
        np.zeros(contributions),
        np.zeros((people, 2)),
        np.zeros((people, 2)),
        np.zeros((visits, 2)),
        np.full(visits, -1),
        np.zeros(visits, np.int64),
        np.full(people, END),
        np.full(visits, FRESH),
        np.zeros(edits, np.int64),
        np.zeros(edits),
        np.zeros(visits),
        np.zeros(longest + 1),
        np.zeros(longest),
        np.zeros(2 * longest),
    )
