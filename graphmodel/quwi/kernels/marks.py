"""Recall the judgments of any edit, in time proportional to their number.

Replaying a page's marks from its start would be too slow, and keeping every edit's judgments too
large. So, as in a video, there is a full frame whenever the marks since the last one outnumber it.
"""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Floats, Ints
from graphmodel.compiling import kernel, step


class Marks(NamedTuple):
    firsts: Ints
    counts: Ints
    """For each edit, its page's first contribution, and how many the page has had by its end."""
    offsets: Ints
    places: Ints
    values: Floats
    """The marks, edit by edit: the contribution's place on its page, and the judgment."""
    frames: Floats
    keys: Ints
    """For each edit, where its frame starts and ends, and the first mark that the frame lacks."""


@kernel
def index_marks(
    page_starts: Ints, born: Ints, edits: Ints, contributions: Ints, values: Floats
) -> Marks:
    firsts = born[page_starts]
    offsets = np.zeros(len(born), np.int64)
    for edit in edits:
        offsets[edit + 1] += 1
    offsets = np.cumsum(offsets)
    marks = Marks(
        firsts,
        born[1:] - firsts,
        offsets,
        np.empty(len(edits), np.int64),
        np.empty(len(edits)),
        np.empty(len(edits)),
        np.empty((len(firsts), 3), np.int64),
    )
    free = offsets.copy()
    for mark, edit in enumerate(edits):
        marks.places[free[edit]] = contributions[mark] - firsts[edit]
        marks.values[free[edit]] = values[mark]
        free[edit] += 1
    _take_frames(marks, page_starts)
    return marks


@step
def _take_frames(marks: Marks, page_starts: Ints) -> None:
    start = end = since = 0
    keys = marks.keys
    for edit in range(len(page_starts)):
        if edit == page_starts[edit]:
            start, since = end, marks.offsets[edit]
        keys[edit, 0], keys[edit, 1], keys[edit, 2] = start, end, since
        if marks.offsets[edit + 1] - since > marks.counts[edit]:
            recall(marks, edit, marks.frames[end:])
            start, end, since = end, end + marks.counts[edit], marks.offsets[edit + 1]
            keys[edit, 0], keys[edit, 1], keys[edit, 2] = start, end, since


@step
def recall(marks: Marks, edit: int, values: Floats) -> None:
    """Fill `values` with the edit's judgment of each contribution that its page has had."""
    frame = marks.frames[marks.keys[edit, 0] : marks.keys[edit, 1]]
    for place in range(len(frame)):
        values[place] = frame[place]
    # A contribution born since the frame has a mark at its birth.
    since, until = marks.keys[edit, 2], marks.offsets[edit + 1]
    places, marked = marks.places[since:until], marks.values[since:until]
    for mark in range(len(places)):
        values[places[mark]] = marked[mark]
