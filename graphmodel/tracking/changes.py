"""Apply an alignment: make tokens for new words, relink the rest, and find what was moved."""

import numpy as np

from graphmodel.arrays import Bools, Ints, Records
from graphmodel.compiling import step
from graphmodel.tracking.alignment import CANDIDATES
from graphmodel.tracking.gaps import next_gap
from graphmodel.tracking.tables import wide
from graphmodel.tracking.tokens import (
    ABSENT,
    EDGE,
    Index,
    file_token,
    grave_key,
    newest_entry,
    seed_at,
)

_COPY = 14
"""A repeat of this many words is a copy and keeps its origins. A shorter one is boilerplate."""


@step
def add_tokens(
    words: Records, matched: Ints, position: int, tokens: Records, count: int, index: Index
) -> int:
    """Give every unmatched word a new token. Returns the number of tokens."""
    start, stop = next_gap(matched, wide(0))
    while start < stop:
        source, copied = EDGE, 0
        for at in range(start, stop):
            if copied == 0 and stop - at >= _COPY and position > 0:
                source, copied = _copied_from(words[at:stop], tokens, index)
            token = tokens[count]
            token["hash"], token["characters"] = words[at]["hash"], words[at]["characters"]
            token["origin"] = tokens[source]["origin"] if copied > 0 else position
            token["place"], token["taken"], token["seed"] = ABSENT, True, 0
            matched[at], count = count, count + 1
            if copied > 0:
                source, copied = tokens[source]["after"], copied - 1
        start, stop = next_gap(matched, stop)
    return count


@step
def _copied_from(words: Records, tokens: Records, index: Index) -> tuple[int, int]:
    """The first token of the longest text that these words start by copying, and its size."""
    entry, best = newest_entry(index, seed_at(words, wide(0))), (EDGE, 0)
    for _ in range(CANDIDATES):
        if entry == 0:
            break
        first = token = wide(index.entries[entry]["token"])
        size, entry = 0, index.entries[entry]["older"]
        while size < len(words) and tokens[token]["hash"] == words[size]["hash"]:
            size, token = size + 1, tokens[token]["after"]
        if size >= max(_COPY, best[1] + 1):
            best = first, size
    return best


@step
def moved_words(new: Ints, places: int, tokens: Records) -> Bools:
    """Which kept words are outside the largest set that stayed in order."""
    # Stretches that stayed together, chained by a Fenwick tree over their old places.
    starts, links = np.empty(len(new) + 1, np.int64), np.zeros(len(new) + 1, np.int64)
    totals, tree = np.zeros(len(new) + 1, np.int64), np.zeros(places + 1, np.int32)
    moved, at, count, best = np.zeros(len(new), np.bool_), 0, 0, 0
    while at < len(new):
        place, start = tokens[new[at]]["place"], at
        if place == ABSENT:
            at += 1
            continue
        while at < len(new) and tokens[new[at]]["place"] == place + at - start:
            moved[at], at = True, at + 1
        count, node = count + 1, wide(place)
        while node > 0:
            links[count] = tree[node] if totals[tree[node]] > totals[links[count]] else links[count]
            node &= node - 1
        starts[count], totals[count] = start, totals[links[count]] + at - start
        best, node = count if totals[count] > totals[best] else best, wide(place) + 1
        while node <= places:
            tree[node] = count if totals[count] > totals[tree[node]] else tree[node]
            node += node & -node
    while best > 0:
        for at in range(starts[best], starts[best] + totals[best] - totals[links[best]]):
            moved[at] = False
        best = links[best]
    return moved


@step
def bury(old: Ints, tokens: Records, index: Index, filed: int) -> int:
    """File the ends of each deleted stretch under the words beside them, before any relinking."""
    for number in old:
        token = tokens[number]
        if not token["taken"]:
            if tokens[token["before"]]["taken"]:
                filed = file_token(index, filed, grave_key(token["before"], token["hash"]), number)
            if tokens[token["after"]]["taken"]:
                filed = file_token(index, filed, grave_key(~token["after"], token["hash"]), number)
    return filed


@step
def link(new: Ints, left: int, right: int, tokens: Records) -> None:
    for number in new:
        tokens[left]["after"], tokens[number]["before"], left = number, left, number
    tokens[left]["after"], tokens[right]["before"] = right, left


@step
def file_seeds(words: Records, new: Ints, tokens: Records, index: Index, filed: int) -> int:
    """File each token whose next words have changed, and note its line."""
    for at in range(len(words)):
        token, key = tokens[new[at]], seed_at(words, at)
        token["line"] = words[at]["line"]
        if token["seed"] != key >> 32:
            token["seed"] = key >> 32
            filed = file_token(index, filed, key, new[at])
    return filed
