"""The record as it would have been at an earlier moment."""

from dataclasses import replace

import numpy as np

from graphmodel.arrays import Bools, Ints, joined_ranges, offsets_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import Ledger, Runs
from graphmodel.ledgers.record import WikiRecord


def record_of_past(record: WikiRecord, happened: Bools) -> WikiRecord:
    """Keep the revisions that `happened`: any number of each page's first. People all stay."""
    ledger, places = record.ledger, offsets_of(happened)

    words, groups = _runs_until(ledger.words, happened, places)
    characters = ledger.characters[happened[ledger.words.births]]
    attended = np.diff(ledger.attention_offsets)
    past = Ledger(
        ledger.revisions[happened],
        words,
        np.diff(offsets_of(characters)[groups]),
        _runs_until(ledger.phrases, happened, places)[0],
        offsets_of(attended[happened]),
        places[ledger.attention[np.repeat(happened, attended)]],
    )
    were = record.edits.of_position[happened]
    edits = edits_of(past, np.append(record.edits.people, NOBODY)[were])
    return replace(record, ledger=past, edits=edits, counted=record.counted[were[edits.last]])


def _runs_until(runs: Runs, happened: Bools, places: Ints) -> tuple[Runs, Ints]:
    """The runs born by then, with the offsets of those that each one joins.

    Neighbours that only a later revision parted are one again, so that no trace of it is left.
    """
    born, kept = happened[runs.births], happened[runs.toggles]
    toggles, origins = places[runs.toggles[kept]], places[runs.origins[born]]
    counts = np.diff(offsets_of(kept)[runs.offsets])[born]
    offsets = offsets_of(counts)
    unlike = toggles != toggles.take(np.arange(len(toggles)) - np.repeat(counts, counts))
    opens = np.diff(offsets_of(unlike)[offsets]) > 0
    opens |= (np.diff(counts, prepend=0) != 0) | (np.diff(origins, prepend=-1) != 0)
    groups = np.append(np.flatnonzero(opens), len(opens))
    sizes = np.diff(offsets_of(runs.sizes[born])[groups])
    toggles = toggles[joined_ranges(offsets[:-1][opens], counts[opens])]
    return Runs(origins[opens], sizes, offsets_of(counts[opens]), toggles), groups
