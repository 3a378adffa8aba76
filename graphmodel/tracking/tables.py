"""Hashing, an open-addressing table, and arrays that grow between kernel calls."""

from collections.abc import Callable
from typing import cast

import numpy as np

from graphmodel.arrays import Array, Ints, Records
from graphmodel.compiling import kernel, step

wide = cast("Callable[[int], int]", np.int64)
"""Numba compiles a step again for each literal and each width of integer, unless it is widened."""

_MULTIPLIER = 0x2545F4914F6CDD1D


@step
def mix(state: int, value: int) -> int:
    """Fold a value into a 64-bit hash."""
    state = (state ^ value) * _MULTIPLIER
    return state ^ ((state >> 29) & 0x7FFFFFFFF)


@step
def slot_for(table: Ints, keys: Ints, key: int) -> int:
    """Where the table has, or would put, the item with this key. Item 0 means an empty slot."""
    mask = len(table) - 1
    slot = key & mask
    while table[slot] != 0 and keys[table[slot]] != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def _filled_table(keys: Ints, size: int) -> Ints:
    table = np.zeros(size, np.int32)
    for item in range(1, len(keys)):
        table[slot_for(table, keys, keys[item])] = item
    return table


def table_with_room(table: Ints, keys: Ints, more: int) -> Ints:
    """A table of the items with these keys, the last of equals, that can take `more`."""
    needed = 3 * (len(keys) + more) // 2
    return table if len(table) > needed else _filled_table(keys, 2 << needed.bit_length() - 1)


def with_room(array: Records, used: int, more: int) -> Array:
    """An array with room after the `used` items. A full one, which may be shared, is copied."""
    if used + more < len(array):
        return array
    # Zeroed, since the padding of records is stored with them.
    longer = np.zeros(used + more + used // 2 + 1, array.dtype)
    if used:
        longer.view(np.uint8)[: used * array.itemsize] = array[:used].view(np.uint8)
    return longer


@step
def copy_into(target: Array, at: int, source: Array) -> None:
    """`target[at:at + len(source)] = source`, which Numba compiles slowly, to slow code."""
    window = target[at:]
    for index in range(len(source)):
        window[index] = source[index]


@step
def splice_into(target: Array, source: Array, head: int, middle: Array, tail: int) -> int:
    """Write the ends of `source` around a new middle. Returns the length."""
    copy_into(target, 0, source[:head])
    copy_into(target, head, middle)
    copy_into(target, head + len(middle), source[len(source) - tail :])
    return head + len(middle) + tail
