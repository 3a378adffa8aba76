"""A page that is analysed, and how much of it the graph lacks."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Bools, Ints, offsets_of
from graphmodel.history.continuity import absent_parents, unreadable_reasons
from graphmodel.history.pages import History
from graphmodel.ledgers.analysis import Analysis, analyse
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import Ledger
from loaders.pipeline.stored import StoredPage


@dataclass(frozen=True, slots=True)
class Continuation:
    """What an append does to the nodes that are there."""

    first_chunk: int
    """The position from which chunks are replaced."""
    replaced_phrases: Ints
    """The offsets of the runs that were split, removed or restored."""
    new_edits: int
    """By which the other live runs have aged."""


@dataclass(frozen=True, slots=True)
class Draft:
    analysis: Analysis
    start: int
    """The position of the first revision to write."""
    phrases: Bools
    """Which runs to write."""
    continuation: Continuation | None = None


def draft(history: History, phrase_length: int, stored: StoredPage | None = None) -> Draft:
    """An append resumes from the stored page. Any other change replays it."""
    if stored is None or not _only_appends(stored.history, history):
        analysis = analyse(history, phrase_length)
        return Draft(analysis, 0, np.ones(len(analysis.ledger.phrases), np.bool_))
    analysis = analyse(history, phrase_length, stored.checkpoint)
    before, after = stored.ledger, analysis.ledger
    changed = _changed_runs(before, after)
    kept = offsets_of(after.phrases.sizes)[:-1][~changed]
    continuation = Continuation(
        history.block_starts()[analysis.chunks[0].block],
        np.setdiff1d(offsets_of(before.phrases.sizes)[:-1], kept),
        len(edits_of(after)) - len(edits_of(before)),
    )
    return Draft(analysis, len(before.revisions), changed, continuation)


def _only_appends(stored: History, history: History) -> bool:
    """A new revision can also show that old texts were lost, or be an old one's parent."""
    old, new = stored.revisions, history.revisions
    return (
        History(stored.header, new[: len(old)], ()).version() == stored.version()
        and unreadable_reasons(new)[: len(old)] == unreadable_reasons(old)
        and absent_parents(new)[: len(old)] == absent_parents(old)
    )


def _changed_runs(before: Ledger, after: Ledger) -> Bools:
    runs = after.phrases
    known = np.isin(offsets_of(runs.sizes), offsets_of(before.phrases.sizes))
    toggled = runs.toggles[runs.offsets[1:] - 1] >= len(before.revisions)
    changed: Bools = toggled | ~(known[:-1] & known[1:])
    return changed
