"""The difference between two revisions, read from the identities of their words."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise, takewhile
from operator import eq, itemgetter
from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Bools, Ints
from graphmodel.text.words import Words


class Change(StrEnum):
    KEPT = "kept"
    REMOVED = "removed"
    MOVED_OUT = "moved out"
    ADDED = "added"
    MOVED_IN = "moved in"


class Segment(NamedTuple):
    change: Change
    text: str


_Piece = tuple[Change, str]


def diff(old: Words, old_identities: Ints, new: Words, new_identities: Ints) -> list[Segment]:
    """Kept, removed and moved-out segments spell the old text; kept, added and moved-in the new."""
    _, in_old, in_new = np.intersect1d(old_identities, new_identities, return_indices=True)
    order = in_old.argsort()
    in_old, in_new = in_old[order], in_new[order]
    in_place = _longest_rising(in_new.tolist())
    before = _Side.of(old, in_old, in_place, Change.REMOVED, Change.MOVED_OUT)
    after = _Side.of(new, in_new, in_place, Change.ADDED, Change.MOVED_IN)
    pieces = (piece for piece in _pieces(before, after) if piece[1])
    return [
        Segment(change, "".join(text for _, text in group))
        for change, group in groupby(pieces, itemgetter(0))
    ]


@dataclass(frozen=True, slots=True)
class _Side:
    """One of the two texts. An empty word stands in place at each end."""

    text: str
    starts: list[int]
    ends: list[int]
    changes: list[Change]
    in_place: list[int]
    """The words that both texts have in the same order."""

    @classmethod
    def of(
        cls, words: Words, shared: Ints, in_place: Bools, unshared: Change, moved: Change
    ) -> "_Side":
        changes = [unshared] * (len(words) + 2)
        for word in shared[~in_place].tolist():
            changes[word + 1] = moved
        end = len(words.text)
        starts, ends = [0, *words.starts.tolist(), end], [0, *words.ends.tolist(), end]
        anchors = [0, *(shared[in_place] + 1).tolist(), len(words) + 1]
        return cls(words.text, starts, ends, changes, anchors)

    def word(self, word: int) -> str:
        return self.text[self.starts[word] : self.ends[word]]

    def between(self, left: int, right: int) -> str:
        return self.text[self.ends[left] : self.starts[right]]

    def changed(self, left: int, right: int, head: int, tail: int) -> Iterator[_Piece]:
        """What lies between two words, less some characters at each end."""
        start, end = self.ends[left] + head, self.starts[right] - tail
        for word in range(left + 1, right - 1):
            yield self.changes[word], self.text[start : self.starts[word + 1]]
            start = self.starts[word + 1]
        yield self.changes[right - 1], self.text[start:end]


def _pieces(old: _Side, new: _Side) -> Iterator[_Piece]:
    # A word keeps its identity when its case changes, but a reader wants to see that.
    pairs = zip(old.in_place, new.in_place, strict=True)
    anchors = [(was, now) for was, now in pairs if old.word(was) == new.word(now)]
    for (left, new_left), (right, new_right) in pairwise(anchors):
        was, now = old.between(left, right), new.between(new_left, new_right)
        if was == now:
            yield Change.KEPT, was + old.word(right)
            continue
        # Spaces and signs that both have next to the anchors are no part of the change.
        head = _shared_start(old.between(left, left + 1), new.between(new_left, new_left + 1))
        closings = old.between(right - 1, right)[::-1], new.between(new_right - 1, new_right)[::-1]
        tail = min(_shared_start(*closings), len(was) - head, len(now) - head)
        yield Change.KEPT, was[:head]
        yield from old.changed(left, right, head, tail)
        yield from new.changed(new_left, new_right, head, tail)
        yield Change.KEPT, was[len(was) - tail :] + old.word(right)


def _shared_start(first: str, second: str) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _longest_rising(values: list[int]) -> Bools:
    """Which values make a longest rising sequence, by patience sorting."""
    tops: list[int] = []
    piles = []
    for value in values:
        pile = bisect_left(tops, value)
        tops[pile : pile + 1] = [value]
        piles.append(pile)
    chosen, wanted = np.zeros(len(values), np.bool_), len(tops) - 1
    for index in reversed(range(len(values))):
        if piles[index] == wanted:
            chosen[index], wanted = True, wanted - 1
    return chosen
