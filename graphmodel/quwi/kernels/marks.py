"""Recall the judgments of any edit, in time proportional to their number.

Replaying a page's changes from its start would be too slow, and keeping every edit's judgments too
large. So, as in a video, there is a full frame whenever the changes since the last outnumber it.
"""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Floats, Ints, Records
from graphmodel.compiling import kernel, step


class Marks(NamedTuple):
    firsts: Ints
    counts: Ints
    """For each edit, its page's first contribution, and how many the page has had by its end."""
    attended_offsets: Ints
    attended: Records
    """Every mark, edit by edit."""
    offsets: Ints
    places: Ints
    values: Floats
    """Those that change a size, likewise: the contribution's place on its page, and its value."""
    frames: Floats
    keys: Ints
    """For each edit, where its frame starts and ends, and the first change that the frame lacks."""


@kernel
def sort_by_edit(marks: Records, edits: int, ordered: Records) -> Ints:
    """Fill `ordered`. Gives where each edit's marks start there."""
    free = np.zeros(edits + 2, np.int64)
    for mark in marks:
        free[mark["edit"] + 2] += 1
    for edit in range(edits):
        free[edit + 2] += free[edit + 1]
    for mark in marks:
        ordered[free[mark["edit"] + 1]] = mark
        free[mark["edit"] + 1] += 1
    return free[:-1]


@kernel
def take_frames(marks: Marks, page_starts: Ints) -> None:
    """Fill `frames` and `keys`."""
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
    # A contribution born since the frame has a change at its birth.
    since, until = marks.keys[edit, 2], marks.offsets[edit + 1]
    places, changed = marks.places[since:until], marks.values[since:until]
    for change in range(len(places)):
        values[places[change]] = changed[change]
