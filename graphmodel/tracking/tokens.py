"""Tokens: each occurrence of a word has one for life, and keeps it through moves and deletion.

A token remembers its neighbours from when it was last on the page. Following those links from a
deleted token reads the old text, so no old text is kept. An index of short keys leads into it.
"""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Ints, Records
from graphmodel.compiling import step
from graphmodel.tracking.splitting import LINE
from graphmodel.tracking.tables import mix, slot_for

TOKEN = np.dtype(
    [
        ("hash", np.int64),
        ("origin", np.int32),
        ("characters", np.int32),
        ("before", np.int32),
        ("after", np.int32),
        ("line", np.int32),  # the hash of its line when last seen
        ("seed", np.int32),  # part of the key that it was last indexed under
        ("place", np.int32),  # in the window being aligned; ABSENT if it is not there
        ("taken", np.bool_),  # whether it is in the new text
    ],
    align=True,
)
ENTRY = np.dtype([("token", np.int32), ("older", np.int32)])

EDGE = 0
"""The token before the first word and after the last. In an alignment it means 'not matched'."""
ABSENT = -1
SEED_WORDS = 3


class Index(NamedTuple):
    """From a key to the tokens filed under it, newest first. Entry 0 ends a list."""

    table: Ints
    keys: Ints
    entries: Records


@step
def file_token(index: Index, filed: int, key: int, token: int) -> int:
    """Add an entry, unless it is the newest under its key. Returns the number of entries."""
    slot = slot_for(index.table, index.keys, key)
    newest = index.table[slot]
    if index.entries[newest]["token"] == token:
        return filed
    index.keys[filed], index.table[slot] = key, filed
    index.entries[filed]["token"], index.entries[filed]["older"] = token, newest
    return filed + 1


@step
def newest_entry(index: Index, key: int) -> int:
    entry: int = index.table[slot_for(index.table, index.keys, key)]
    return entry


@step
def seed_at(words: Records, at: int) -> int:
    """The key of the words from here, up to the end of the line: short lines get sorted too."""
    key = mix(SEED_WORDS, words[at]["hash"])
    for index in range(at + 1, min(at + SEED_WORDS, len(words))):
        if words[index]["pause"] == LINE:
            break
        key = mix(key, words[index]["hash"])
    return key


@step
def grave_key(neighbour: int, word_hash: int) -> int:
    """The key of a word deleted after `neighbour`; or before it, if that is given as `~token`."""
    return mix(mix(1, neighbour), word_hash)
