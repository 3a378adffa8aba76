"""Decide which words of a changed window are old words, in place, moved or restored.

The words of the old window and all deleted words are free. Long matches are taken first, wherever
they come from; then short ones, where little changed around them. `matched[at]` is the token that
the word `at` was found to be.
"""

import numpy as np

from graphmodel.arrays import Ints, Records
from graphmodel.compiling import step
from graphmodel.tracking.splitting import LINE, OPENING, SENTENCE
from graphmodel.tracking.tables import wide
from graphmodel.tracking.tokens import ABSENT, EDGE, Index, newest_entry, seed_at

CANDIDATES = 16
"""Places tried for one key. This bound keeps repetitive text linear."""
_SURE = 10
"""A match of this many words is no accident, wherever it comes from."""
_SURE_MOVE = 4
"""The same, for words that the edit would otherwise have deleted."""
_OVERHANG = 8
_LOOK_BACK = 64


@step
def take_long_matches(words: Records, matched: Ints, tokens: Records, index: Index) -> None:
    found = np.empty((len(words), 3), np.int64)
    order = np.empty(len(words), np.int64)
    at = count = 0
    while at < len(words):
        score, start, stop, token = _best_match(words, matched, at, tokens, index)
        if score > 0:
            found[count, 0], found[count, 1], found[count, 2] = start, stop, token
            order[count] = (-score << 32) + count
            count += 1
        at = stop if stop - at >= _SURE else at + 1
    for key in _sorted(order[:count]):
        start, stop, token = found[key & 0xFFFFFFFF]
        _take_core(words, matched, start, stop, token, tokens)


@step
def _sorted(keys: Ints) -> Ints:
    """Shell's sort: Numba's own takes seconds to compile, and these lists are short."""
    gap = len(keys)
    while gap > 1:
        gap = max(gap * 5 // 11, 1)
        for start in range(gap, len(keys)):
            key, at = keys[start], start
            while at >= gap and keys[at - gap] > key:
                keys[at] = keys[at - gap]
                at -= gap
            keys[at] = key
    return keys


@step
def _best_match(
    words: Records, matched: Ints, at: int, tokens: Records, index: Index
) -> tuple[int, int, int, int]:
    """The best run of free tokens through a word: its score, start, stop and first token."""
    best = 0, at, at, EDGE
    entry = newest_entry(index, seed_at(words, at)) if matched[at] == EDGE else 0
    for _ in range(CANDIDATES):
        if entry == 0:
            break
        first = token = wide(index.entries[entry]["token"])
        entry = index.entries[entry]["older"]
        score, start, stop = 0, at, at
        while stop < len(words) and matched[stop] == EDGE and fits(tokens[token], words[stop]):
            score += _worth(tokens[token])
            stop, token = stop + 1, tokens[token]["after"]
        while stop > at and start > max(at - _LOOK_BACK, 0) and matched[start - 1] == EDGE:
            token = tokens[first]["before"]
            if not fits(tokens[token], words[start - 1]) or tokens[token]["after"] != first:
                break
            score += _worth(tokens[token])
            start, first = start - 1, token
        if score > best[0]:
            best = score, start, stop, first
    return best


@step
def fits(token: Records, word: Records) -> bool:
    return bool(token["hash"] == word["hash"]) and not token["taken"]


@step
def _worth(token: Records) -> int:
    """Text that is on the page is a likelier source than deleted text."""
    return 1 if token["place"] == ABSENT else 2


@step
def _take_core(
    words: Records, matched: Ints, start: int, stop: int, token: int, tokens: Records
) -> None:
    """Take what is still free of a match, less its ragged ends, if that is evidence enough."""
    while start < stop and (matched[start] != EDGE or tokens[token]["taken"]):
        start, token = start + 1, tokens[token]["after"]
    end, last, present = start, token, 0
    while end < stop and matched[end] == EDGE and not tokens[last]["taken"]:
        present += tokens[last]["place"] != ABSENT
        end, last = end + 1, tokens[last]["after"]
    # A match that runs a few words into the next sentence has probably only met another "The".
    low = _strongest_pause(words, start, min(start + _OVERHANG, (start + end) // 2), 1)
    high = _strongest_pause(words, end, max(end - _OVERHANG, (start + end + 1) // 2), -1)
    if low < high and _is_evidence(words, low, high, 2 * present > end - start):
        for at in range(start, high):
            if at >= low and not tokens[token]["taken"]:
                matched[at], tokens[token]["taken"] = token, True
            token = tokens[token]["after"]


@step
def _strongest_pause(words: Records, edge: int, limit: int, direction: int) -> int:
    best = edge
    for at in range(edge, limit + direction, direction):
        if pause_before(words, at) > max(pause_before(words, best), OPENING - 1):
            best = at
    return best


@step
def pause_before(words: Records, at: int) -> int:
    return int(words[at]["pause"]) if 0 < at < len(words) else LINE


@step
def _is_evidence(words: Records, start: int, stop: int, present: bool) -> bool:
    """A short match counts only if it is much of its sentence: boilerplate and idioms are not."""
    size = stop - start
    if size >= (_SURE_MOVE if present else _SURE):
        return True
    low, high = start, stop
    while pause_before(words, low) < SENTENCE and start - low < 2 * _SURE:
        low -= 1
    while pause_before(words, high) < SENTENCE and high - stop < 2 * _SURE:
        high += 1
    if high - low == size:
        return present or size > 1
    return size >= (3 if present else 4) and 5 * size >= 2 * (high - low)
