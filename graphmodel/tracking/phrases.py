"""The paper's rule: a word belongs to the earliest revision with any phrase that covers it."""

from collections.abc import Sequence

import numpy as np

from graphmodel.arrays import Array, Ints, Records
from graphmodel.compiling import kernel, step
from graphmodel.history.deltas import Deltas
from graphmodel.ledgers.ledger import Runs
from graphmodel.tracking.fates import TOGGLE, log_toggle, runs_of
from graphmodel.tracking.tables import mix, slot_for, splice_into, table_with_room, with_room
from graphmodel.tracking.windows import Windows

PHRASE = np.dtype(
    [
        ("origin", np.int32),
        ("occurrences", np.int32),  # in the present text
        ("start", np.int32),  # bytes, in the text of its origin
        ("end", np.int32),
        ("apart", np.bool_),  # whether it did not directly follow the phrase born before it
    ],
    align=True,
)

_FRESH = np.zeros(1, PHRASE), np.zeros(1, np.int64), np.empty(0, TOGGLE), np.empty(0, np.int32)


class PhraseIndex:
    """Every phrase that a page has had, numbered from 1 in order of birth."""

    STATE = (PHRASE, np.int64, TOGGLE, np.int32)

    def __init__(self, length: int, state: Sequence[Array] = _FRESH) -> None:
        self._phrases, self._hashes, self._log, text = state
        self._text = text.copy()
        self._length, self._count, self._logged = length, len(self._phrases), len(self._log)
        self._table: Ints = np.empty(0, np.int32)

    @property
    def phrases(self) -> Records:
        return self._phrases[: self._count]

    def state(self) -> list[Array]:
        return [self.phrases, self._hashes[: self._count], self._log[: self._logged], self._text]

    def runs(self) -> tuple[Runs, Ints]:
        """The runs, and the first phrase of each."""
        return runs_of(self._log[: self._logged], self.phrases["origin"], self.phrases["apart"])

    def advance(self, windows: Windows, position: int) -> Deltas:
        """Take the revisions from `position` on. Returns the origins of each one's words."""
        self._phrases = with_room(self._phrases, self._count, windows.added)
        self._hashes = with_room(self._hashes, self._count, windows.added)
        self._table = table_with_room(self._table, self._hashes[: self._count], windows.added)
        self._log = with_room(self._log, self._logged, windows.added + windows.removed)
        origins = Deltas(
            np.empty((len(windows.rows), 3), np.int32),
            np.empty(windows.added + windows.most_words, np.int32),
        )
        self._text, self._count, self._logged, written = _advance(
            windows.rows, windows.words, windows.most_words, position, self._length, self._text,
            self._table, self._hashes, self._phrases, self._count, self._log, self._logged,
            *origins,
        )  # fmt: skip
        return Deltas(origins.splices, origins.middles[:written])


@kernel
def _advance(
    rows: Records, words: Records, most_words: int, position: int, length: int, text: Ints,
    table: Ints, hashes: Ints, phrases: Records, count: int, log: Records, logged: int,
    splices: Ints, origins: Ints,
) -> tuple[Ints, int, int, int]:  # fmt: skip
    buffer, spare = np.empty(most_words, np.int32), np.empty(most_words, np.int32)
    found, written = np.empty(most_words, np.int32), 0
    for number, row in enumerate(rows):
        # The context is a phrase less a word, so these are the phrases that touch the window.
        head, tail = row["head"] - row["lead"], row["tail"] - row["trail"]
        window = words[row["first"] - row["lead"] : row["first"] + row["count"] + row["trail"]]
        total = head + len(window) + tail
        if len(window) > 0 or total == 0:
            size = len(window) - length + 1 if total >= length else min(total, 1)
            new = found[:size]
            count = _identify(window, length, position + number, table, hashes, phrases, count, new)
            for phrase in new:
                phrases[phrase]["occurrences"] += 1
                if phrases[phrase]["occurrences"] == 1:
                    logged = log_toggle(log, logged, position + number, phrase)
            for phrase in text[head : len(text) - tail]:
                phrases[phrase]["occurrences"] -= 1
                if phrases[phrase]["occurrences"] == 0:
                    logged = log_toggle(log, logged, position + number, phrase)
            text = spare[: splice_into(spare, text, head, new, tail)]
            buffer, spare = spare, buffer
        if number == 0:
            head = tail = 0
        splices[number, 0], splices[number, 1], splices[number, 2] = head, tail, total - head - tail
        for word in range(head, total - tail):
            earliest = position + number
            for at in range(max(word - length + 1, 0), min(word + 1, len(text))):
                earliest = min(earliest, phrases[text[at]]["origin"])
            origins[written] = earliest
            written += 1
    return text, count, logged, written


@step
def _identify(
    words: Records, length: int, position: int,
    table: Ints, hashes: Ints, phrases: Records, count: int, found: Ints,
) -> int:  # fmt: skip
    """Number the phrases of some words in `found`, adding the new ones. Returns the new count."""
    last_born = -2
    for at in range(len(found)):
        stop, key = min(at + length, len(words)), length
        for index in range(at, stop):
            key = mix(key, words[index]["hash"])
        slot = slot_for(table, hashes, key)
        if table[slot] == 0:
            phrase = phrases[count]
            phrase["origin"], phrase["occurrences"] = position, 0
            phrase["start"], phrase["end"] = words[at]["start"], words[stop - 1]["end"]
            phrase["apart"] = last_born != at - 1
            table[slot], hashes[count], last_born, count = count, key, at, count + 1
        found[at] = table[slot]
    return count
