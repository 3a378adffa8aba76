"""Keep each visit's Σσ·g, which every later edit of its page changes, at the least cost.

A *sweep* through a page's changes gives the sums of all its visits at once. Where there are few
changes, each edit ends with one. Elsewhere visits are marked stale, and each is summed alone when
its person next edits, until that has cost as much as a sweep would.
"""

import numpy as np

from graphmodel.arrays import Floats
from graphmodel.compiling import step
from graphmodel.quwi.kernels.marks import Marks, recall
from graphmodel.quwi.kernels.state import END, FRESH, TOTAL, State, Stream

_VECTOR_GAIN = 2.0  # contributions summed alone, in the time that a sweep takes for one change


@step
def outdate(stream: Stream, marks: Marks, state: State, edit: int) -> None:
    """After an edit's votes."""
    page = stream.page_starts[edit]
    changes = marks.offsets[edit + 1] - marks.offsets[page]
    state.latest[page] = edit
    state.allowance[page] = _VECTOR_GAIN * (changes - stream.free_sweep * marks.counts[edit])
    if state.allowance[page] <= 0:
        _sweep(stream, marks, state, page)
        return
    next_stale, first_stale, readings = state.next_stale, state.first_stale, state.readings
    for visit in range(stream.visits_until[page], stream.visits_until[edit + 1]):
        if next_stale[visit] == FRESH and readings[visit] >= 0:
            person = stream.visitors[visit]
            next_stale[visit], first_stale[person] = first_stale[person], visit


@step
def refresh(stream: Stream, marks: Marks, state: State, person: int) -> None:
    """Before her score as a reader is used."""
    visit, state.first_stale[person] = state.first_stale[person], END
    while visit != END:
        edit = state.readings[visit]
        page = stream.page_starts[edit]
        if state.allowance[page] > 0:
            state.allowance[page] -= marks.counts[edit]
            if state.allowance[page] > 0:
                _sum_alone(stream, marks, state, visit)
            else:
                _sweep(stream, marks, state, page)
        following, state.next_stale[visit] = state.next_stale[visit], FRESH
        visit = following


@step
def _sum_alone(stream: Stream, marks: Marks, state: State, visit: int) -> None:
    edit = state.readings[visit]
    first, count = marks.firsts[edit], marks.counts[edit]
    totals, steadiness = state.totals[first:], state.steadiness[first:]
    owners, terms = stream.owners[first:], state.values
    recall(marks, edit, terms)
    for place in range(count):
        term = _term(terms[place], totals[place], steadiness[place])
        terms[place] = term * (owners[place] != visit)
    _replace(state.readers, state.agreement, stream.visitors[visit], visit, terms[:count].sum())


@step
def _sweep(stream: Stream, marks: Marks, state: State, page: int) -> None:
    """A reading's sum is that over all contributions as it left them, less that over her own."""
    latest, first = state.latest[page], marks.firsts[page]
    totals, steadiness = state.totals[first:], state.steadiness[first:]
    owners, terms, own = stream.owners[first:], state.values, state.own
    offsets, places, values = marks.offsets, marks.places, marks.values
    visits, visitors, readings = stream.visits, stream.visitors, state.readings
    readers, agreement = state.readers, state.agreement
    terms[: marks.counts[latest]] = 0.0
    own[stream.visits_until[page] : stream.visits_until[latest + 1]] = 0.0
    running = 0.0
    for edit in range(page, latest + 1):
        for change in range(offsets[edit], offsets[edit + 1]):
            place = np.uint64(places[change])
            term = _term(values[change], totals[place], steadiness[place])
            gain, terms[place] = term - terms[place], term
            running += gain
            own[np.uint64(owners[place])] += gain
        visit = visits[edit]
        if readings[visit] == edit:
            _replace(readers, agreement, visitors[visit], visit, running - own[visit])


@step
def _replace(readers: Floats, agreement: Floats, person: int, visit: int, total: float) -> None:
    readers[person, TOTAL] = readers[person, TOTAL] - agreement[visit, TOTAL] + total
    agreement[visit, TOTAL] = total


@step
def _term(value: float, total: float, steadiness: float) -> float:
    """σ·(1 − √|j − s|), with no division."""
    term: float = steadiness - np.sqrt(abs(steadiness * (value * steadiness - total)))
    return term
