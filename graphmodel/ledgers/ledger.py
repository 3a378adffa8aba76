"""What analysis remembers of a page, with no text: all that scoring and most questions need.

A *position* is a revision's place in its ledger, from 0. Ledgers of many pages join into one, so
that a pass over the wiki works on long arrays and not page by page.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import DTypeLike

from graphmodel.arrays import (
    Array,
    Bools,
    Ints,
    Records,
    lengths_of,
    offsets_of,
    owners_of,
    pack,
    unpack,
)
from graphmodel.mapping import concatenated_columns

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
_COLUMNS: Sequence[DTypeLike] = (REVISION, *[np.int32] * 11)
_POSITION_COLUMNS = (3, 4, 7, 8, 11)  # attention; then origins and toggles, of words and phrases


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
        alive: Bools = lengths_of(self.offsets) % 2 == 1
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
        return pack(self._columns())

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        return cls._of_columns(*unpack(packed, _COLUMNS))

    @classmethod
    def from_pages(cls, packed: Iterable[bytes]) -> Self:
        """One ledger of any number of stored pages, of which one is held at a time."""
        return cls._joined(unpack(page, _COLUMNS) for page in packed)

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        return cls._joined(part._columns() for part in parts)

    def _columns(self) -> list[Array]:
        """With the length of each list in place of offsets, so that pages join end to end."""
        arrays = [self.characters, lengths_of(self.attention_offsets), self.attention]
        for runs in (self.words, self.phrases):
            arrays += (runs.origins, runs.sizes, lengths_of(runs.offsets), runs.toggles)
        return [self.revisions, *(array.astype(np.int32, copy=False) for array in arrays)]

    @classmethod
    def _of_columns(
        cls, revisions: Records, characters: Ints, attended: Ints, attention: Ints, *rest: Ints
    ) -> Self:
        words, phrases = (
            Runs(origins, sizes, offsets_of(counts), toggles)
            for origins, sizes, counts, toggles in (rest[:4], rest[4:])
        )
        return cls(revisions, words, characters, phrases, offsets_of(attended), attention)

    @classmethod
    def _joined(cls, parts: Iterable[Sequence[Array]]) -> Self:
        columns, counts = concatenated_columns(parts, _COLUMNS)
        shifts = offsets_of(counts[0])[:-1].astype(np.int32)
        for number in _POSITION_COLUMNS:
            columns[number] += np.repeat(shifts, counts[number])
        return cls._of_columns(*columns)
