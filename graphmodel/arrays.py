"""Array types, and the few array idioms that several methods share."""

import math
import struct
import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
import zstandard
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Records = NDArray[Any]
"""A structured array. Its dtype, declared beside its use, names the fields."""

Item = TypeVar("Item")


class _Zstandard(threading.local):
    """A context takes longer to make than a small page takes to pack, and cannot be shared."""

    def __init__(self) -> None:
        # The window spans a whole chunk, so that a revert costs nothing to store.
        level = zstandard.ZstdCompressionParameters(compression_level=1, window_log=23)
        self.compress = zstandard.ZstdCompressor(compression_params=level).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_zstandard = _Zstandard()


def pack(arrays: Sequence[Array]) -> bytes:
    """Several flat arrays as one compressed value for the graph."""
    sizes = struct.pack(f"<{len(arrays)}Q", *(array.nbytes for array in arrays))
    return _zstandard.compress(b"".join([sizes, *(array.tobytes() for array in arrays)]))


def unpack(packed: bytes, dtypes: Sequence[DTypeLike]) -> list[Array]:
    """The arrays that `pack` was given, read-only."""
    data = memoryview(_zstandard.decompress(packed))
    arrays, start = [], 8 * len(dtypes)
    for size, dtype in zip(struct.unpack_from(f"<{len(dtypes)}Q", data), dtypes, strict=True):
        arrays.append(np.frombuffer(data[start : start + size], dtype))
        start += size
    return arrays


def batched(items: Sequence[Item], size: int) -> Iterator[list[Item]]:
    """So many at a time, in order. `itertools.batched` needs Python 3.12."""
    return (list(items[start : start + size]) for start in range(0, len(items), size))


def groups_of(offsets: Ints, items: int) -> Iterator[slice]:
    """Some whole lists at a time, with about so many of their joined items."""
    starts = np.unique(offsets[:-1] // items, return_index=True)[1]
    return (slice(*pair) for pair in pairwise([*starts.tolist(), len(offsets) - 1]))


def offsets_of(counts: Array) -> Ints:
    """Where each of several lists starts once they are joined, and where the last one ends."""
    offsets = np.zeros(len(counts) + 1, np.int64)
    counts.cumsum(out=offsets[1:])
    return offsets


def lengths_of(offsets: Ints) -> Ints:
    """`np.diff`, which takes several times as long on a short array."""
    return offsets[1:] - offsets[:-1]


def owners_of(offsets: Ints) -> Ints:
    """For each item of joined lists, the number of its list."""
    return np.repeat(np.arange(len(offsets) - 1), lengths_of(offsets))


def joined_ranges(starts: Ints, counts: Ints) -> Ints:
    """`range(start, start + count)` for each pair, end to end."""
    offsets = offsets_of(counts)
    ranges: Ints = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], counts)
    return ranges


def evenly_spread(count: int, most: int) -> Ints:
    """At most so many of the numbers below `count`, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def split_lists(items: Array, offsets: Ints) -> list[list[Any]]:
    """Joined lists, apart again."""
    joined = items.tolist()
    return [joined[start:stop] for start, stop in pairwise(offsets.tolist())]


def with_nulls(values: Array, kind: type = float) -> list[Any]:
    """Plain numbers of one kind, with None for NaN or infinity, which JSON cannot say."""
    return [kind(value) if math.isfinite(value) else None for value in values.tolist()]


def counts_in(ordered: Ints, keys: Ints) -> Ints:
    """How often each key is in a sorted array."""
    return np.searchsorted(ordered, keys, "right") - np.searchsorted(ordered, keys)


def numbers_in(people: Ints, keys: Ints) -> Ints:
    """Each key's place in `people`, or their number if it is not there."""
    order = np.append(np.argsort(people), len(people))
    places = order[np.searchsorted(people[order[:-1]], keys)]
    return np.where(np.isin(keys, people), places, len(people))
