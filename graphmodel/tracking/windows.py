"""Find the lines that each revision changed by comparing bytes, and split only those."""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Bools, Bytes, Ints, Records
from graphmodel.compiling import kernel, step
from graphmodel.history.deltas import Deltas
from graphmodel.tracking.splitting import ALPHABET, NEWLINE, WORD, Alphabet, split_words
from graphmodel.tracking.tables import copy_into, splice_into, wide

WINDOW = np.dtype(
    [
        ("head", np.int32),  # words unchanged at the start of the text
        ("tail", np.int32),  # and at its end
        ("count", np.int32),  # words between those, in the new text
        ("first", np.int32),  # where they start in `Windows.words`
        ("lead", np.int32),  # unchanged words that are listed before them, for context
        ("trail", np.int32),  # and after them
    ]
)

# A window grows to whole lines, unless that makes a small change to a huge line costly.
_LINE_REACH = 4096
# It then takes this many more words on each side: enough to be recognised as unchanged.
_MARGIN = 12


class Windows(NamedTuple):
    rows: Records
    """A `WINDOW` for each revision of a block."""
    words: Records
    text: Bytes
    """The last readable text."""
    most_words: int
    """In any text of the block, or the one before it."""
    added: int
    """Words in all windows, with their context."""
    removed: int
    """The words that those replace."""


def find_windows(texts: Deltas, readable: Bools, previous: Bytes, context: int) -> Windows:
    """What each readable text changes, with up to `context` more words on each side."""
    reach = len(texts.splices) * (_LINE_REACH + 2 * context + 8)
    words = np.empty((len(texts.middles) + len(previous)) // 2 + reach, WORD)
    rows = np.empty(len(readable), WINDOW)
    text, most_words, added, removed = _find_windows(
        texts.splices, texts.middles, readable, previous, context, ALPHABET, rows, words
    )
    return Windows(rows, words, text, most_words, added, removed)


@kernel
def _find_windows(
    splices: Ints,
    middles: Bytes,
    readable: Bools,
    previous: Bytes,
    context: int,
    alphabet: Alphabet,
    rows: Records,
    words: Records,
) -> tuple[Bytes, int, int, int]:
    longest = len(previous)
    for number in range(len(rows)):
        longest = max(longest, splices[number, 0] + splices[number, 1] + splices[number, 2])
    buffer, spare = np.empty(longest, np.uint8), np.empty(longest, np.uint8)
    starts, new_starts = np.empty(longest // 2 + 1, np.int32), np.empty(longest // 2 + 1, np.int32)
    copy_into(buffer, 0, previous)
    old = buffer[: len(previous)]
    total = most = split_words(old, wide(0), len(old), alphabet, words)
    copy_into(starts, 0, words["start"][:total])
    read = added = removed = 0
    for number in range(len(rows)):
        row, head, tail = rows[number], splices[number, 0], splices[number, 1]
        middle = middles[read : read + splices[number, 2]]
        read += len(middle)
        row["head"], row["tail"], row["count"] = total, 0, 0
        row["first"], row["lead"], row["trail"] = added, 0, 0
        if not readable[number]:
            continue
        new = spare[: splice_into(spare, old, head, middle, tail)]
        low, high = _changed_words(old, new, head, tail, starts[:total])
        growth, lead, trail = len(new) - len(old), min(low, context), min(total - high, context)
        start = starts[low - lead] if low > lead else 0
        stop = starts[high + trail] + growth if high + trail < total else len(new)
        count = split_words(new, start, stop, alphabet, words[added:]) - lead - trail
        row["head"], row["tail"], row["count"] = low, total - high, count
        row["first"], row["lead"], row["trail"] = added + lead, lead, trail

        changed = words["start"][added + lead : added + lead + count]
        total = splice_into(new_starts, starts[:total], low, changed, total - high)
        shifted = new_starts[low + count : total]
        for index in range(len(shifted)):
            shifted[index] += growth
        added, removed = added + lead + count + trail, removed + lead + high - low + trail
        most = max(most, total)
        old, buffer, spare, starts, new_starts = new, spare, buffer, new_starts, starts
    return old, most, added, removed


@step
def _changed_words(old: Bytes, new: Bytes, head: int, tail: int, starts: Ints) -> tuple[int, int]:
    """The range of old words to split again, given ends that are known to be common."""
    shortest = min(len(old), len(new))
    while head < shortest and old[head] == new[head]:
        head += 1
    if head == len(old) == len(new):
        return len(starts), len(starts)
    line = head
    while line > 0 and old[line - 1] != NEWLINE and head - line < _LINE_REACH:
        line -= 1
    if head - line < _LINE_REACH:
        head, low = line, _first_from(starts, line)
    else:
        low = max(_first_from(starts, head) - _MARGIN, 0)

    tail = min(tail, shortest - head)
    while tail < shortest - head and old[len(old) - 1 - tail] == new[len(new) - 1 - tail]:
        tail += 1
    end = line = len(old) - tail
    if _starts_line(old, end) and _starts_line(new, len(new) - tail):
        return low, _first_from(starts, end)
    while line < len(old) and old[line] != NEWLINE and line - end < _LINE_REACH:
        line += 1
    if line - end < _LINE_REACH:
        return low, _first_from(starts, line)
    return low, min(_first_from(starts, end) + _MARGIN, len(starts))


@step
def _starts_line(text: Bytes, offset: int) -> bool:
    return offset == 0 or bool(text[offset - 1] == NEWLINE)


@step
def _first_from(starts: Ints, offset: int) -> int:
    low, high = 0, len(starts)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if starts[middle] < offset else (low, middle)
    return low
