"""What analysis remembers of a page, with no text: all that scoring and most questions need.

A *position* is a revision's place in its ledger, from 0. Ledgers of many pages join into one, so
that a pass over the wiki works on long arrays and not page by page.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import (
    Bools,
    Ints,
    Records,
    concatenated,
    offsets_of,
    owners_of,
    pack,
    unpack,
)

REVISION = np.dtype(
    [
        ("id", np.int64),
        ("page", np.int64),
        ("time", np.int64),  # seconds since 1970
        ("author", np.int64),  # the contributor's key
        ("bytes", np.int32),
        ("words", np.int32),  # on the page afterwards
        ("moved", np.int32),  # words that changed place
        ("reverts", np.int32),  # how many revisions just before this one it undoes exactly
        ("comment", np.int16),  # characters, without the section's name; -1 if hidden
        ("readable", np.bool_),  # if not, the revision changes nothing
        ("minor", np.bool_),
    ],
    align=True,
)


@dataclass(frozen=True, slots=True)
class Runs:
    """Words or phrases, in order of birth, grouped where neighbours have shared one fate."""

    origins: Ints
    """The position of the revision that has the credit. For a copy it is before the birth."""
    sizes: Ints
    """How many words or phrases. Their running sum maps a word's identity to its run."""
    offsets: Ints
    toggles: Ints
    """`toggles[offsets[r]:offsets[r + 1]]` are where run r appears, goes, returns, and so on."""

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def alive(self) -> Bools:
        alive: Bools = (self.offsets[1:] - self.offsets[:-1]) % 2 == 1
        return alive

    @property
    def births(self) -> Ints:
        """Where each run first appears. Only recounted runs may never do."""
        return self.toggles[self.offsets[:-1]]

    def events(self) -> tuple[Ints, Ints]:
        """For each toggle, its run and its sign: +1 where the run appears, -1 where it goes."""
        runs = owners_of(self.offsets)
        return runs, 1 - 2 * ((np.arange(len(runs)) - self.offsets[runs]) % 2)

    def of_items(self, items: Ints) -> Ints:
        """The run of each word, from its identity."""
        return np.searchsorted(self.sizes.cumsum(), items, "right")

    def present_at(self, position: int) -> Bools:
        """Which runs the revision at `position` contains, on a single page."""
        passed = offsets_of(self.toggles <= position)
        present: Bools = (passed[self.offsets[1:]] - passed[self.offsets[:-1]]) % 2 == 1
        return present

    @classmethod
    def join(cls, parts: Sequence[Self], shifts: Ints) -> Self:
        """Runs of several pages, with each page's positions shifted."""
        origins = _joined(part.origins for part in parts)
        toggles = _joined(part.toggles for part in parts)
        counts = np.concatenate([part.offsets[1:] - part.offsets[:-1] for part in parts])
        shift = np.repeat(shifts, [len(part) for part in parts]).astype(np.int32)
        sizes = _joined(part.sizes for part in parts)
        origins += shift
        toggles += np.repeat(shift, counts)
        return cls(origins, sizes, offsets_of(counts), toggles)


@dataclass(frozen=True, slots=True)
class Ledger:
    revisions: Records
    """`REVISION` rows, page by page, each page in order."""
    words: Runs
    """By the `tracked` method."""
    characters: Ints
    """The size of each run of `words` in characters."""
    phrases: Runs
    """By the paper's rule. These are the Phrase nodes."""
    attention_offsets: Ints
    attention: Ints
    """For each revision, the origins of the words that it moved or kept in a line it changed."""

    def page_offsets(self) -> Ints:
        """The first position of each page, and the number of revisions."""
        return np.flatnonzero(np.diff(self.revisions["page"], prepend=-1, append=-2))

    def page_ids(self) -> Ints:
        return self.revisions["page"][self.page_offsets()[:-1]]

    def to_bytes(self) -> bytes:
        arrays = [self.characters, np.diff(self.attention_offsets), self.attention]
        for runs in (self.words, self.phrases):
            arrays += (runs.origins, runs.sizes, np.diff(runs.offsets), runs.toggles)
        return pack([self.revisions, *(array.astype(np.int32, copy=False) for array in arrays)])

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        revisions, characters, attended, attention, *rest = unpack(
            packed, [REVISION, *[np.int32] * 11]
        )
        words, phrases = (
            Runs(origins, sizes, offsets_of(counts), toggles)
            for origins, sizes, counts, toggles in (rest[:4], rest[4:])
        )
        return cls(revisions, words, characters, phrases, offsets_of(attended), attention)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """One ledger of any number of pages."""
        parts = parts or [cls.from_bytes(pack([np.empty(0)] * 12))]
        shifts = offsets_of(np.array([len(part.revisions) for part in parts]))[:-1]
        attention = _joined(part.attention for part in parts)
        attention += np.repeat(shifts, [len(part.attention) for part in parts]).astype(np.int32)
        return cls(
            concatenated([part.revisions for part in parts]),
            Runs.join([part.words for part in parts], shifts),
            _joined(part.characters for part in parts),
            Runs.join([part.phrases for part in parts], shifts),
            offsets_of(np.concatenate([np.diff(part.attention_offsets) for part in parts])),
            attention,
        )


def _joined(parts: Iterable[Ints]) -> Ints:
    return concatenated([part.astype(np.int32, copy=False) for part in parts])
