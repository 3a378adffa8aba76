"""Who judged what, and how. A *reading* is an edit whose judgments stand: its editor's latest.

A reading judges every contribution that its page has had, except the reader's own. That is far
too many to list (8 million on one long article), so they are held as spans.
"""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Bools, Floats, Ints, joined_ranges, offsets_of, owners_of
from graphmodel.quwi.activity import Activity
from graphmodel.quwi.journal import Journal

_JUDGMENTS_AT_ONCE = 1 << 22


@dataclass(frozen=True, slots=True)
class Spans:
    """Stretches of consecutive readings that gave one contribution the same judgment."""

    readings: Ints
    starts: Ints
    ends: Ints
    """Span s is `readings[starts[s]:ends[s]]`, which is never empty."""
    contributions: Ints
    values: Floats
    attended: Bools
    """Whether the first of its readings has the full weight. The others never do."""
    changed: Bools
    """Whether the first of its readings resized the contribution."""

    def sums(self, of_edits: Floats) -> Floats:
        """Each span's total. Differences of a running sum would drown a newcomer's 10⁻⁶."""
        bounds = np.column_stack((self.starts, self.ends)).ravel()
        sums: Floats = np.add.reduceat(np.append(of_edits[self.readings], 0.0), bounds)[::2]
        return sums

    def spread(self, of_spans: Floats) -> Floats:
        """Each reading's total over the spans that hold it."""
        totals = np.zeros(len(self.readings))
        counts = self.ends - self.starts
        step = max(1, _JUDGMENTS_AT_ONCE // counts.max(initial=1))
        for part in (slice(start, start + step) for start in range(0, len(counts), step)):
            held = joined_ranges(self.starts[part], counts[part])
            np.add.at(totals, held, np.repeat(of_spans[part], counts[part]))
        return totals


@dataclass(frozen=True, slots=True)
class Judgments:
    """One row for each judgment, by contribution and then in order of time."""

    edits: Ints
    contributions: Ints
    values: Floats
    weights: Floats
    changed: Bools
    """Whether the reader cut or restored the contribution, or left it as she found it."""

    def __len__(self) -> int:
        return len(self.edits)

    def most_telling_first(self) -> Ints:
        """An order: cuts and restores, those with full attention, then the rest; newest first."""
        return np.lexsort((self.contributions, self.edits, self.weights, self.changed))[::-1]


def readings_of(activity: Activity, happened: Bools | None = None) -> Ints:
    """Each person's latest counted edit of each page, among those that `happened`; in order."""
    counted = activity.edits["counted"]
    edits = np.flatnonzero(counted if happened is None else counted & happened)
    latest = np.full(len(counted), -1)
    np.maximum.at(latest, activity.edits["debut"][edits], edits)
    return np.sort(latest[latest >= 0])


def spans_of(activity: Activity, readings: Ints, contribution: int | None = None) -> Spans:
    """The judgments of all or some readings, on one contribution or on all."""
    if contribution is None:
        marks = activity.marks
    else:
        marks = activity.marks[activity.marks["contribution"] == contribution]
        activity = Activity(activity.edits, activity.contributions, marks)
    pages, debuts = activity.page_offsets(), activity.edits["debut"]
    subjects, edits = marks["contribution"].astype(np.intp), marks["edit"].astype(np.intp)
    lasts = activity.mark_offsets()[1:] - 1
    next_edits = np.roll(edits, -1)
    next_edits[lasts] = pages[owners_of(pages)[edits[lasts]] + 1]
    before = offsets_of(np.bincount(readings, minlength=len(debuts)))
    starts, ends = before[edits], before[next_edits]

    # Nobody judges her own contribution, so her reading cuts a span in two.
    reading_of_debut = np.full(len(debuts), -1)
    reading_of_debut[debuts[readings]] = np.arange(len(readings))
    own = reading_of_debut[debuts[activity.contributions["edit"]]][subjects]
    cut = np.flatnonzero((starts <= own) & (own < ends))
    rows = np.insert(np.arange(len(marks)), cut + 1, cut)
    starts, ends = np.insert(starts, cut + 1, own[cut] + 1), np.insert(ends, cut, own[cut])

    kept = np.flatnonzero(starts < ends)
    rows, starts, ends = rows[kept], starts[kept], ends[kept]
    attended = readings[starts] == edits[rows]
    changed = attended & activity.resized()[rows]
    return Spans(readings, starts, ends, subjects[rows], activity.values()[rows], attended, changed)


def judgments_in(journal: Journal, spans: Spans) -> Judgments:
    """Every judgment of the spans, implied ones too."""
    counts = spans.ends - spans.starts
    offsets = offsets_of(counts)
    weights, changed = np.full(offsets[-1], journal.attention), np.zeros(offsets[-1], np.bool_)
    weights[offsets[:-1][spans.attended]] = 1.0
    changed[offsets[:-1]] = spans.changed
    edits = spans.readings[joined_ranges(spans.starts, counts)]
    contributions, values = np.repeat(spans.contributions, counts), np.repeat(spans.values, counts)
    return Judgments(edits, contributions, values, weights, changed)


def goodness_of(values: Floats, scores: Floats) -> Floats:
    """How close judgments are to the scores of the contributions that they judge."""
    goodness: Floats = 1 - np.sqrt(np.abs(values - scores))
    return goodness
