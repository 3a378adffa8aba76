"""Match what long matches left between them: words kept in a rewording, and short restorations."""

import numpy as np

from graphmodel.arrays import Ints, Records
from graphmodel.compiling import step
from graphmodel.tracking.alignment import CANDIDATES, fits, pause_before
from graphmodel.tracking.splitting import SENTENCE
from graphmodel.tracking.tables import wide
from graphmodel.tracking.tokens import ABSENT, EDGE, Index, grave_key, newest_entry

_REACH = 96
"""Words compared from each end of a gap. This bound keeps a rewritten page linear."""
_FAR = 1000
_TELLING = 7
"""A word of this many characters is twice the evidence of a shorter one."""


@step
def next_gap(matched: Ints, start: int) -> tuple[int, int]:
    """The next range of unmatched words; empty if there is none."""
    while start < len(matched) and matched[start] != EDGE:
        start += 1
    stop = start
    while stop < len(matched) and matched[stop] == EDGE:
        stop += 1
    return start, stop


@step
def fill_gaps(words: Records, matched: Ints, left: int, right: int, tokens: Records) -> None:
    """Compare each gap with what stood between its neighbours. `left` and `right` bound them."""
    start, stop = next_gap(matched, wide(0))
    while start < stop:
        before = matched[start - 1] if start > 0 else left
        after = matched[stop] if stop < len(words) else right
        old = _tokens_between(before, after, tokens)
        if len(old) > 0:
            new = np.empty(min(stop - start, 2 * _REACH), np.int64)
            for at in range(len(new)):
                new[at] = start + at if at < _REACH else stop - len(new) + at
            _take_supported(
                words, matched, new, old, _common_words(words, new, old, tokens), tokens
            )
        start, stop = next_gap(matched, stop)


@step
def _tokens_between(before: int, after: int, tokens: Records) -> Ints:
    """The free tokens that followed one token, then those that led up to another.

    `EDGE`, which matches nothing, stands between the two if they do not meet.
    """
    between = np.empty(2 * _REACH + 1, np.int64)
    count, token = 0, tokens[before]["after"]
    while count < _REACH and not tokens[token]["taken"]:
        between[count] = token
        count, token = count + 1, tokens[token]["after"]
    if token == after:
        return between[:count]
    last = between[count - 1] if count > 0 else before
    back, token = len(between), tokens[after]["before"]
    while back > _REACH + 1 and not tokens[token]["taken"] and token != last:
        back -= 1
        between[back], token = token, tokens[token]["before"]
    if token != last and count + len(between) > back:
        between[count] = EDGE
        count += 1
    for at in range(back, len(between)):
        between[count] = between[at]
        count += 1
    return between[:count]


@step
def _common_words(words: Records, new: Ints, old: Ints, tokens: Records) -> Ints:
    """For each new word, its place in `old` in the best common subsequence, or `ABSENT`."""
    best = np.zeros((len(new) + 1, len(old) + 1), np.int32)
    taking = np.zeros((len(new) + 1, len(old) + 1), np.int32)  # the best that pairs i with j
    for i in range(len(new) - 1, -1, -1):
        word = words[new[i]]
        for j in range(len(old) - 1, -1, -1):
            if fits(tokens[old[j]], word):
                # Of equal choices, prefer words that stay together or keep to the gap's ends.
                ends = int(i + j == 0) + int(i + 1 == len(new) and j + 1 == len(old))
                together = taking[i + 1, j + 1] + int(taking[i + 1, j + 1] > 0)
                taking[i, j] = 2 * _evidence(word) + ends + max(best[i + 1, j + 1], together)
            best[i, j] = max(best[i + 1, j], best[i, j + 1], taking[i, j])
    places, j, adjoins = np.empty(len(new), np.int64), 0, False
    for i in range(len(new)):
        places[i] = ABSENT
        while j < len(old):
            if taking[i, j] > 0 and taking[i, j] + int(adjoins) >= best[i, j]:
                places[i], j = j, j + 1
                break
            if best[i, j] == best[i + 1, j]:
                break
            j, adjoins = j + 1, False
        adjoins = places[i] != ABSENT
    return places


@step
def _evidence(word: Records) -> int:
    return 2 if word["characters"] >= _TELLING else 1


@step
def _take_supported(
    words: Records, matched: Ints, new: Ints, old: Ints, places: Ints, tokens: Records
) -> None:
    """Take each run of common words that outweighs the change on its quieter side."""
    start = new_end = old_end = 0
    while start < len(new):
        if places[start] == ABSENT:
            start += 1
            continue
        stop, evidence = start + 1, _evidence(words[new[start]])
        while stop < len(new) and places[stop] == places[stop - 1] + 1:
            stop, evidence = stop + 1, evidence + _evidence(words[new[stop]])
        following = stop
        while following < len(new) and places[following] == ABSENT:
            following += 1
        old_following = places[following] if following < len(new) else len(old)
        before = max(start - new_end, places[start] - old_end)
        after = max(following - stop, old_following - places[stop - 1] - 1)
        # The sentence next door is no support for the first or last words of this one.
        if before == 0 and pause_before(words, new[start]) >= SENTENCE:
            before = _FAR if after > 3 * evidence else 0
        if after == 0 and pause_before(words, new[stop - 1] + 1) >= SENTENCE:
            after = _FAR if before > 3 * evidence else 0
        quieter, louder = min(before, after), max(before, after)
        if quieter == 0 or (quieter <= 3 * evidence and louder <= 4 * evidence * evidence):
            for at in range(start, stop):
                if not tokens[old[places[at]]]["taken"]:
                    matched[new[at]], tokens[old[places[at]]]["taken"] = old[places[at]], True
        start, new_end, old_end = stop, stop, places[stop - 1] + 1


@step
def restore_in_place(
    words: Records, matched: Ints, left: int, right: int, tokens: Records, index: Index
) -> None:
    """Match words put back beside the very word that they were deleted from."""
    start, stop = next_gap(matched, wide(0))
    while start < stop:
        before = matched[start - 1] if start > 0 else left
        after = matched[stop] if stop < len(words) else right
        rest = start + _restore(words, matched, start, stop - start, 1, before, tokens, index)
        if rest < stop:
            _restore(words, matched, stop - 1, stop - rest, -1, ~after, tokens, index)
        start, stop = next_gap(matched, stop)


@step
def _restore(
    words: Records, matched: Ints, edge: int, room: int, direction: int, neighbour: int,
    tokens: Records, index: Index,
) -> int:  # fmt: skip
    """Restore from one edge of a gap inwards, if that fills much of it. Returns how many words."""
    entry = newest_entry(index, grave_key(neighbour, words[edge]["hash"]))
    best, first = 0, EDGE
    for _ in range(CANDIDATES):
        size, token = 0, index.entries[entry]["token"]
        while size < room and fits(tokens[token], words[edge + direction * size]):
            size += 1
            token = tokens[token]["after"] if direction > 0 else tokens[token]["before"]
        if size > best:
            best, first = size, index.entries[entry]["token"]
        entry = index.entries[entry]["older"]
    if 3 * best < 2 * room and best < 7:
        return 0
    for size in range(best):
        if not tokens[first]["taken"]:
            matched[edge + direction * size], tokens[first]["taken"] = first, True
        first = tokens[first]["after"] if direction > 0 else tokens[first]["before"]
    return best
