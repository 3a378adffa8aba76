"""Split UTF-8 into hashed words, by the same table as `graphmodel.text.words`."""

import numpy as np

from graphmodel.arrays import Bytes, Ints, Records
from graphmodel.compiling import kernel, step
from graphmodel.text.characters import CASE_SHIFTS, KINDS, LETTER, MARK, SEPARATOR, UNSPACED
from graphmodel.tracking.tables import copy_into, mix, wide

WORD = np.dtype(
    [
        ("hash", np.int64),  # of the word with its case folded
        ("start", np.int32),  # in bytes
        ("end", np.int32),
        ("characters", np.int32),
        ("line", np.int32),  # a hash of its line, punctuation and all
        ("pause", np.int8),  # how strong a break comes before it
    ],
    align=True,
)

SPACE, COMMA, OPENING, SENTENCE, LINE = range(5)
"""Pauses, weakest first. Edits tend to start and end at the strong ones."""

NEWLINE = ord("\n")
Alphabet = tuple[Bytes, Ints]
ALPHABET: Alphabet = (KINDS, CASE_SHIFTS)


@step
def split_words(text: Bytes, start: int, stop: int, alphabet: Alphabet, words: Records) -> int:
    """Write the words between two offsets, neither inside a word. Returns how many."""
    kinds, case_shifts = alphabet
    count = line_start = line = 0
    pause = LINE if start == 0 else SPACE
    base, before, at = SEPARATOR, 0, start
    while at < stop:
        point, width = wide(text[at]), 1
        if point >= 0x80:
            width = 2 if point < 0xE0 else 3 if point < 0xF0 else 4
            point &= 0x7F >> width
            for following in range(at + 1, at + width):
                point = point << 6 | text[following] & 0x3F
        kind = kinds[point]
        line = line * 1_000_003 + point
        if kind == SEPARATOR:
            base = SEPARATOR
            pause = max(pause, _pause_at(before, point))
            if point == NEWLINE:
                _set_line(words, line_start, count, line)
                line_start, line = count, 0
        else:
            word = words[count - 1]
            if not ((kind == MARK and base != SEPARATOR) or (kind == LETTER and base == LETTER)):
                word, base = words[count], UNSPACED if kind == UNSPACED else LETTER
                word["hash"], word["start"], word["characters"] = 1, at, 0
                word["pause"] = max(pause, OPENING if before == ord("<") else SPACE)
                count, pause = count + 1, SPACE
            shift = case_shifts[min(point, len(case_shifts) - 1)]
            word["hash"] = mix(word["hash"], point + shift)
            word["end"] = at + width
            word["characters"] += 1
        before, at = point, at + width
    _set_line(words, line_start, count, line * 1_000_003 + NEWLINE)
    return count


@step
def _set_line(words: Records, start: int, stop: int, line: int) -> None:
    for index in range(start, stop):
        words[index]["line"] = line


@step
def _pause_at(before: int, point: int) -> int:
    if point == ord(" "):
        return SENTENCE if before == ord(".") or before == ord("?") or before == ord("!") else SPACE
    if point == NEWLINE:
        return LINE
    if point == ord("。") or point == ord("！") or point == ord("？") or point == ord("।"):
        return SENTENCE
    if point == ord(",") or point == ord("|") or point == ord("[") or point == ord("，"):
        return COMMA
    return COMMA if point == ord("{") or point == ord("(") or point == ord(";") else SPACE


@kernel
def _join_words(text: Bytes, alphabet: Alphabet, words: Records, joined: Bytes) -> int:
    size = 0
    for word in words[: split_words(text, wide(0), len(text), alphabet, words)]:
        copy_into(joined, size, text[word["start"] : word["end"]])
        size += word["end"] - word["start"] + 1
        joined[size - 1] = ord(" ")
    return max(size - 1, 0)


def joined_words(text: Bytes) -> bytes:
    """The words of a text as written, with a space between them."""
    words, joined = np.empty(len(text) // 2 + 1, WORD), np.empty(2 * len(text), np.uint8)
    return joined[: _join_words(text, ALPHABET, words, joined)].tobytes()
