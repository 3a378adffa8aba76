"""What each revision did to the page's words, and which later revision undid that."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Array, Bools, Floats, Ints, joined_ranges
from graphmodel.ledgers.ledger import Ledger, Runs

UNDO_RADIUS = 10
"""An undo that restores no earlier text exactly is looked for in fewer revisions than this."""
NEVER = -1
_BLANK = 0.1  # MediaWiki's own threshold for the summary "Replaced content"


@dataclass(frozen=True, slots=True)
class Changes:
    """For each revision. Amounts are in words."""

    added: Floats
    removed: Floats
    restored: Floats
    characters: Floats
    """How many more its words have than those of the text before."""
    removed_age: Floats
    """In revisions: the mean over the words that it removed."""
    blanks: Bools
    undoers: Ints
    """The position of the first revision to undo it, or `NEVER`."""


def changes_of(ledger: Ledger, authors: Ints) -> Changes:
    words, revisions = ledger.words, ledger.revisions
    runs, signs = words.events()
    positions, sizes = words.toggles.astype(np.intp), words.sizes.astype(np.float64)[runs]

    def total(amounts: Array) -> Floats:
        return np.bincount(positions, amounts, len(revisions)).astype(np.float64, copy=False)

    added = np.bincount(words.births, words.sizes, len(revisions)).astype(np.float64)
    going = sizes * (signs < 0)
    changed, removed = total(sizes), total(going)
    blanks = is_blanking(revisions["words"] - changed + 2 * removed, revisions)

    # A revision is undone by someone else's, if each is mostly the other's reverse.
    gaps = np.diff(positions, append=0)
    gaps[words.offsets[1:] - 1] = 0
    cells = positions * UNDO_RADIUS + gaps * (gaps < UNDO_RADIUS)
    reversals = np.bincount(cells, sizes, len(revisions) * UNDO_RADIUS).reshape(-1, UNDO_RADIUS)
    reversals[:, 0] = 0
    later = np.arange(len(revisions)) + reversals.argmax(axis=1)
    mutual = 2 * reversals.max(axis=1) > np.maximum(changed, changed[later])
    undoers = np.where(mutual & (authors[later] != authors) & ~blanks[later], later, len(later))
    reverts = np.flatnonzero(revisions["reverts"])
    counts = revisions["reverts"][reverts]
    np.minimum.at(undoers, joined_ranges(reverts - counts, counts), np.repeat(reverts, counts))
    return Changes(
        added,
        removed,
        changed - removed - added,
        total(signs * ledger.characters[runs]),
        total(going * (positions - words.births[runs])) / np.maximum(removed, 1),
        blanks,
        np.where(undoers < len(later), undoers, NEVER),
    )


@dataclass(frozen=True, slots=True)
class Removals:
    """Each time that a run was removed, by run. Blanking the page is no verdict on any word."""

    runs: Ints
    positions: Ints
    returns: Ints
    """Where it came back, or `NEVER`."""

    @classmethod
    def of(cls, words: Runs, blanks: Bools) -> Self:
        runs, signs = words.events()
        goes = np.flatnonzero((signs < 0) & ~blanks[words.toggles])
        following = np.append(words.toggles, NEVER)
        following[words.offsets] = NEVER
        return cls(runs[goes], words.toggles[goes], following[goes + 1])

    def firsts(self) -> tuple[Ints, Ints]:
        """The runs that were ever removed, and where that first happened."""
        first = np.diff(self.runs, prepend=-1) > 0
        return self.runs[first], self.positions[first]


def is_blanking(words_before: Array, revisions: Array) -> Bools:
    """Whether revisions leave next to nothing of some earlier text, and not by a revert."""
    blanks: Bools = (revisions["words"] < _BLANK * words_before) & (revisions["reverts"] == 0)
    return blanks
