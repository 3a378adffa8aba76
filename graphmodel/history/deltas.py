"""Successive versions of a sequence, each kept as its difference from the one before."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Array, Ints

# Below this, comparing two texts takes longer than keeping both.
_WORTH_COMPARING = 512


class Deltas(NamedTuple):
    """The first version is whole, so that no other `Deltas` is needed to rebuild any of them."""

    splices: Ints
    """A row a version: items kept from the start, items kept from the end, items between."""
    middles: Array
    """The items between, of all versions, end to end."""

    def versions(self, numbers: Iterable[int]) -> Iterator[bytes]:
        """The bytes of these versions. In rising order, each splice is made once."""
        splices = (self.splices * self.middles.itemsize).tolist()
        middles = self.middles.view(np.uint8).data
        version, done, start = bytearray(), 0, 0
        for number in numbers:
            if number + 1 < done:
                done = start = 0
            for head, tail, count in splices[done : number + 1]:
                version[head : len(version) - tail] = middles[start : start + count]
                start += count
            done = number + 1
            yield bytes(version)

    def version(self, number: int) -> Array:
        return np.frombuffer(next(self.versions([number])), self.middles.dtype)


def common_ends(old: bytes, new: bytes) -> tuple[int, int]:
    """How many bytes two texts share at the start, and how many more at the end."""
    shortest = min(len(old), len(new))
    if shortest < _WORTH_COMPARING:
        return 0, 0
    before, after = np.frombuffer(old, np.uint8), np.frombuffer(new, np.uint8)
    head = (before[:shortest] != after[:shortest]).tobytes().find(1)
    if head < 0:
        return shortest, 0
    rest = shortest - head
    return head, rest - 1 - (before[-rest:] != after[-rest:]).tobytes().rfind(1)
