"""When a page has contained some words, from the words of its phrases and their fates."""

from collections.abc import Sequence

import numpy as np

from graphmodel.arrays import Bools, Ints, joined_ranges, offsets_of
from graphmodel.ledgers.ledger import Ledger


def presence_of(words: Sequence[str], new_phrases: str, ledger: Ledger, length: int) -> Bools:
    """Which revisions have the folded words in a row. `new_phrases` is of all the page's chunks.

    Fewer words than a phrase has are there with any phrase that holds them; more, with all theirs.
    """
    lines = _Lines(new_phrases, length)
    runs, (owners, signs) = ledger.phrases, ledger.phrases.events()
    present = np.ones(len(ledger.revisions), np.bool_)
    for start in range(max(len(words) - length, 0) + 1):
        holding = np.zeros(len(runs), np.bool_)
        holding[runs.of_items(lines.phrases_holding(words[start : start + length]))] = True
        theirs = holding[owners]
        present &= np.bincount(runs.toggles[theirs], signs[theirs], len(present)).cumsum() > 0
        if not present.any():
            break
    return present


class _Lines:
    """Each line has the words of consecutive phrases, and each word is followed by a space."""

    def __init__(self, text: str, length: int) -> None:
        self._length = length
        self._text = b" " + text.encode().replace(b"\n", b"\n ")
        characters = np.frombuffer(self._text, np.uint8)
        self._spaces = np.flatnonzero(characters == ord(" "))
        self._ends = np.flatnonzero(characters == ord("\n"))
        self._first_spaces = np.append(0, np.searchsorted(self._spaces, self._ends))
        self._phrases = np.maximum(np.diff(self._first_spaces) - length, 1)

    def phrases_holding(self, words: Sequence[str]) -> Ints:
        """Their numbers, in order of birth."""
        wanted, found, at = f" {' '.join(words)} ".encode(), [], -1
        while (at := self._text.find(wanted, at + 1)) >= 0:
            found.append(at)
        lines = np.searchsorted(self._ends, found)
        places = np.searchsorted(self._spaces, found) - self._first_spaces[lines]
        firsts = np.maximum(places + len(words) - self._length, 0)
        counts = np.minimum(places, self._phrases[lines] - 1) - firsts + 1
        return joined_ranges(offsets_of(self._phrases)[lines] + firsts, counts)
