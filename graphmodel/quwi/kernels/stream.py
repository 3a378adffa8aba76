"""Every edit in turn: note the editor's standing, then swap her old judgments for new ones.

Readers' steadiness is kept current, since word scores need its running maximum. Loops over a page's
contributions index slices from 0, which lets the compiler vectorise them.
"""

import numpy as np

from graphmodel.arrays import Floats
from graphmodel.compiling import kernel, step
from graphmodel.quwi.kernels.agreement import outdate, refresh
from graphmodel.quwi.kernels.marks import Marks, recall
from graphmodel.quwi.kernels.state import STEADINESS, TOTAL, State, Stream, initial_state


@kernel
def run_stream(stream: Stream, marks: Marks, standings: Floats) -> tuple[Floats, Floats, Floats]:
    """Fill in the standing before each edit. Gives the sums of authors, readers and visits."""
    state = initial_state(stream, marks)
    top_author = top_reader = 0.0
    for edit in stream.order:
        visit = stream.visits[edit]
        person = stream.visitors[visit]
        refresh(stream, marks, state, person)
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
        outdate(stream, marks, state, edit)
    for person in range(len(state.readers)):
        refresh(stream, marks, state, person)
    return state.authors, state.readers, state.agreement


@step
def _note_standing(
    stream: Stream, state: State, person: int, top_author: float, top_reader: float, row: Floats
) -> None:
    """Fill a row with the fields of a `STANDING`."""
    written, read = state.authors[person, STEADINESS], state.readers[person, STEADINESS]
    row[0], row[1], row[2], row[3], row[4], row[5] = np.nan, written, stream.first_score, read, 0, 0
    if written > 0:
        row[0] = min(max(state.authors[person, TOTAL] / written, 0.0), 1.0)
        row[4] = row[0] * written / top_author
    if read > 0:
        row[2] = min(max(state.readers[person, TOTAL] / read, stream.least_score), 1.0)
        row[5] = row[2] * read / top_reader


@step
def _vote(stream: Stream, marks: Marks, state: State, edit: int, score: float) -> None:
    """Add an edit's judgments to the contributions, or with a negative score take them back."""
    first, count, visit = marks.firsts[edit], marks.counts[edit], stream.visits[edit]
    totals, steadiness = state.totals[first:], state.steadiness[first:]
    owners, values, weights = stream.owners[first:], state.values, state.weights
    changes = state.changes
    recall(marks, edit, values)
    weights[:count] = score * stream.attention
    for mark in marks.attended[marks.attended_offsets[edit] : marks.attended_offsets[edit + 1]]:
        weights[mark["contribution"] - first] = score
    for place in range(count):
        vote = weights[place] * (owners[place] != visit)
        totals[place] += vote * values[place]
        steadiness[place] += vote
        changes[2 * place + TOTAL] += vote * values[place]
        changes[2 * place + STEADINESS] += vote


@step
def _update_authors(stream: Stream, marks: Marks, state: State, edit: int) -> None:
    """Pass the changes on to authors, and leave running sums of steadiness in `values`."""
    first = marks.firsts[edit]
    owners, sizes, steadiness = (
        stream.owners[first:],
        stream.sizes[first:],
        state.steadiness[first:],
    )
    authors, changes, own, sums = state.authors, state.changes, state.own, state.values
    visitors, seen = stream.visitors, state.seen
    own[stream.visits_until[stream.page_starts[edit]] : stream.visits_until[edit + 1]] = 0.0
    sums[0] = running = 0.0
    for place in range(marks.counts[edit]):
        # Unsigned, which spares each look-up a test for an index from the end.
        visit = np.uint64(owners[place])
        person = np.uint64(visitors[visit])
        authors[person, TOTAL] += sizes[place] * changes[2 * place + TOTAL]
        authors[person, STEADINESS] += sizes[place] * changes[2 * place + STEADINESS]
        own[visit] += steadiness[place] * (place < seen[visit])
        running += steadiness[place]
        sums[place + 1] = running


@step
def _update_readers(stream: Stream, state: State, edit: int) -> tuple[float, float]:
    """Bring each visitor's steadiness up to date. Gives the greatest as author and as reader."""
    readers, agreement = state.readers, state.agreement
    top_author = top_reader = 0.0
    for visit in range(
        stream.visits_until[stream.page_starts[edit]], stream.visits_until[edit + 1]
    ):
        person = stream.visitors[visit]
        top_author = max(top_author, state.authors[person, STEADINESS])
        if state.readings[visit] < 0:
            continue
        judged = state.values[state.seen[visit]] - state.own[visit]
        steadiness = readers[person, STEADINESS] - agreement[visit, STEADINESS] + judged
        readers[person, STEADINESS], agreement[visit, STEADINESS] = steadiness, judged
        top_reader = max(top_reader, steadiness)
    return top_author, top_reader
