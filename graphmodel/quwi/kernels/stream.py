"""Every edit in turn: note the editor's standing, then swap her old judgments for new ones.

A *visit* is one person on one page. An edit changes the goodness of every earlier judgment on its
page, but a reader's score is needed only when she next edits. So her visit is marked stale, and
summed again then. Steadiness is kept current, since word scores need its running maximum.

Loops over a page's contributions index slices from 0, which lets the compiler vectorise them.
"""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Bools, Floats, Ints
from graphmodel.compiling import kernel, step
from graphmodel.quwi.kernels.marks import Marks, recall

# The columns of a weighted mean.
_TOTAL, _STEADINESS = 0, 1
# In place of the next visit on a person's list of stale ones.
_END, _FRESH = -1, -2


class Stream(NamedTuple):
    order: Ints
    counted: Bools
    visits: Ints
    """Each edit's visit. Visits are numbered page by page, in order of first edit."""
    first_visits: Ints
    visits_until: Ints
    """For each edit, its page's first visit, and the number of visits begun before it."""
    visitors: Ints
    """Each visit's person."""
    owners: Ints
    sizes: Floats
    """For each contribution, its author's visit and its size as written."""
    attention: float
    first_score: float
    least_score: float


class _State(NamedTuple):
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
    own: Floats
    """For each visit, the steadiness of her own among those."""
    first_stale: Ints
    next_stale: Ints
    values: Floats
    weights: Floats
    changes: Floats
    """Three scratch lists, each as long as the longest page."""


@kernel
def run_stream(stream: Stream, marks: Marks) -> tuple[Floats, Floats, Floats, Floats]:
    """The standing before each edit, and the final sums of authors, readers and visits."""
    state = _start(stream, marks)
    standings = np.empty((len(stream.order), 6))
    top_author = top_reader = 0.0
    for edit in stream.order:
        visit = stream.visits[edit]
        person = stream.visitors[visit]
        _refresh(stream, marks, state, person)
        _note_standing(stream, state, person, top_author, top_reader, standings[edit])
        if not stream.counted[edit]:
            continue
        earlier = state.readings[visit]
        state.changes[: 2 * marks.counts[edit]] = 0.0
        if earlier >= 0:
            _vote(stream, marks, state, earlier, -standings[earlier, 2])
        _vote(stream, marks, state, edit, standings[edit, 2])
        state.readings[visit], state.seen[visit] = edit, marks.counts[edit]
        _update_authors(stream, marks, state, edit)
        author, reader = _update_readers(stream, state, edit)
        top_author, top_reader = max(top_author, author), max(top_reader, reader)
    for person in range(len(state.readers)):
        _refresh(stream, marks, state, person)
    return standings, state.authors, state.readers, state.agreement


@step
def _start(stream: Stream, marks: Marks) -> _State:
    contributions, visits = len(stream.sizes), len(stream.visitors)
    people = stream.visitors.max() + 1 if visits else 0
    longest = marks.counts.max() if visits else 0
    return _State(
        np.zeros(contributions),
        np.zeros(contributions),
        np.zeros((people, 2)),
        np.zeros((people, 2)),
        np.zeros((visits, 2)),
        np.full(visits, -1),
        np.zeros(visits, np.int64),
        np.zeros(visits),
        np.full(people, _END),
        np.full(visits, _FRESH),
        np.empty(longest + 1),
        np.empty(longest),
        np.empty(2 * longest),
    )


@step
def _note_standing(
    stream: Stream, state: _State, person: int, top_author: float, top_reader: float, row: Floats
) -> None:
    """Fill a row with the fields of a `STANDING`."""
    written, read = state.authors[person, _STEADINESS], state.readers[person, _STEADINESS]
    row[0], row[1], row[2], row[3], row[4], row[5] = np.nan, written, stream.first_score, read, 0, 0
    if written > 0:
        row[0] = min(max(state.authors[person, _TOTAL] / written, 0.0), 1.0)
        row[4] = row[0] * written / top_author
    if read > 0:
        row[2] = min(max(state.readers[person, _TOTAL] / read, stream.least_score), 1.0)
        row[5] = row[2] * read / top_reader


@step
def _refresh(stream: Stream, marks: Marks, state: _State, person: int) -> None:
    """Sum σ·g again on each of her pages that has been edited since she last needed it."""
    visit, state.first_stale[person] = state.first_stale[person], _END
    while visit != _END:
        edit = state.readings[visit]
        first, count = marks.firsts[edit], marks.counts[edit]
        totals, steadiness = state.totals[first:], state.steadiness[first:]
        owners, terms = stream.owners[first:], state.values
        recall(marks, edit, terms)
        for place in range(count):
            # σ·(1 − √|j − s|), with no division.
            gap = steadiness[place] * (terms[place] * steadiness[place] - totals[place])
            terms[place] = (steadiness[place] - np.sqrt(abs(gap))) * (owners[place] != visit)
        total = terms[:count].sum()
        state.readers[person, _TOTAL] = (
            state.readers[person, _TOTAL] - state.agreement[visit, _TOTAL] + total
        )
        state.agreement[visit, _TOTAL] = total
        following, state.next_stale[visit] = state.next_stale[visit], _FRESH
        visit = following


@step
def _vote(stream: Stream, marks: Marks, state: _State, edit: int, score: float) -> None:
    """Add an edit's judgments to the contributions, or with a negative score take them back."""
    first, count, visit = marks.firsts[edit], marks.counts[edit], stream.visits[edit]
    totals, steadiness = state.totals[first:], state.steadiness[first:]
    owners, values, weights = stream.owners[first:], state.values, state.weights
    changes = state.changes
    recall(marks, edit, values)
    weights[:count] = score * stream.attention
    for place in marks.places[marks.offsets[edit] : marks.offsets[edit + 1]]:
        weights[place] = score
    for place in range(count):
        vote = weights[place] * (owners[place] != visit)
        totals[place] += vote * values[place]
        steadiness[place] += vote
        changes[2 * place + _TOTAL] += vote * values[place]
        changes[2 * place + _STEADINESS] += vote


@step
def _update_authors(stream: Stream, marks: Marks, state: _State, edit: int) -> None:
    """Pass the changes on to authors, and leave running sums of steadiness in `values`."""
    first = marks.firsts[edit]
    owners, sizes, steadiness = (
        stream.owners[first:],
        stream.sizes[first:],
        state.steadiness[first:],
    )
    authors, changes, own, sums = state.authors, state.changes, state.own, state.values
    visitors, seen = stream.visitors, state.seen
    own[stream.first_visits[edit] : stream.visits_until[edit + 1]] = 0.0
    sums[0] = running = 0.0
    for place in range(marks.counts[edit]):
        # Unsigned, which spares each look-up a test for an index from the end.
        visit = np.uint64(owners[place])
        person = np.uint64(visitors[visit])
        authors[person, _TOTAL] += sizes[place] * changes[2 * place + _TOTAL]
        authors[person, _STEADINESS] += sizes[place] * changes[2 * place + _STEADINESS]
        own[visit] += steadiness[place] * (place < seen[visit])
        running += steadiness[place]
        sums[place + 1] = running


@step
def _update_readers(stream: Stream, state: _State, edit: int) -> tuple[float, float]:
    """Bring each visitor's steadiness up to date. Gives the greatest as author and as reader."""
    readers, agreement, next_stale = state.readers, state.agreement, state.next_stale
    top_author = top_reader = 0.0
    for visit in range(stream.first_visits[edit], stream.visits_until[edit + 1]):
        person = stream.visitors[visit]
        top_author = max(top_author, state.authors[person, _STEADINESS])
        if state.readings[visit] < 0:
            continue
        judged = state.values[state.seen[visit]] - state.own[visit]
        steadiness = readers[person, _STEADINESS] - agreement[visit, _STEADINESS] + judged
        readers[person, _STEADINESS], agreement[visit, _STEADINESS] = steadiness, judged
        top_reader = max(top_reader, steadiness)
        if next_stale[visit] == _FRESH:
            next_stale[visit], state.first_stale[person] = state.first_stale[person], visit
    return top_author, top_reader
