"""Successive versions of a sequence, each kept as its difference from the one before."""

from collections.abc import Iterator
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

    def versions(self) -> Iterator[Array]:
        version, start = self.middles[:0], 0
        for head, tail, count in self.splices.tolist():
            middle = self.middles[start : start + count]
            version = np.concatenate((version[:head], middle, version[len(version) - tail :]))
            start += count
            yield version

    def version(self, number: int) -> Array:
        """One version, spliced in place: most of it then never moves."""
        version, start, width = bytearray(), 0, self.middles.itemsize
        middles = memoryview(self.middles.view(np.uint8).data)
        for head, tail, count in (self.splices[: number + 1] * width).tolist():
            version[head : len(version) - tail] = middles[start : start + count]
            start += count
        return np.frombuffer(version, self.middles.dtype)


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
