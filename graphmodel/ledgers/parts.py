"""A wiki's record a few pages at a time, for work whose scratch arrays would outgrow memory."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from graphmodel.arrays import Ints, groups_of
from graphmodel.ledgers.edits import Edits
from graphmodel.ledgers.ledger import Ledger, Runs
from graphmodel.ledgers.record import WikiRecord

_EVENTS_AT_ONCE = 100_000


def parts_of_record(record: WikiRecord) -> Iterator[WikiRecord]:
    """Whole pages, in order, with positions and edits counted from each part's start."""
    ledger, edits = record.ledger, record.edits
    positions = ledger.page_offsets()
    words, phrases = (np.searchsorted(r.births, positions) for r in (ledger.words, ledger.phrases))
    events = positions + ledger.words.offsets[words] + ledger.attention_offsets[positions]
    bounds = positions, words, phrases, np.searchsorted(edits.last, positions)
    for pages in groups_of(events, _EVENTS_AT_ONCE):
        at, of_words, of_phrases, of_edits = (
            slice(int(each[pages.start]), int(each[pages.stop])) for each in bounds
        )
        attention_offsets, attention = _lists(ledger.attention_offsets, ledger.attention, at)
        part = Ledger(
            ledger.revisions[at],
            _runs(ledger.words, of_words, at.start),
            ledger.characters[of_words],
            _runs(ledger.phrases, of_phrases, at.start),
            attention_offsets,
            attention - at.start,
        )
        part_edits = Edits(
            np.maximum(edits.of_position[at] - of_edits.start, -1),
            edits.last[of_edits] - at.start,
            edits.people[of_edits],
            edits.page_ends[of_edits] - of_edits.start,
        )
        yield replace(record, ledger=part, edits=part_edits, counted=record.counted[of_edits])


def _runs(runs: Runs, some: slice, first_position: int) -> Runs:
    offsets, toggles = _lists(runs.offsets, runs.toggles, some)
    origins = runs.origins[some] - first_position
    return Runs(origins, runs.sizes[some], offsets, toggles - first_position)


def _lists(offsets: Ints, items: Ints, some: slice) -> tuple[Ints, Ints]:
    first, stop = offsets[some.start], offsets[some.stop]
    return offsets[some.start : some.stop + 1] - first, items[first:stop]
