"""The `tracked` method: follow each occurrence of a word from revision to revision."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Array, Ints, Records
from graphmodel.compiling import kernel, step
from graphmodel.history.deltas import Deltas
from graphmodel.history.reverts import REVERT_RADIUS
from graphmodel.ledgers.ledger import Runs
from graphmodel.tracking.alignment import take_long_matches
from graphmodel.tracking.changes import add_tokens, bury, file_seeds, link, moved_words
from graphmodel.tracking.fates import TOGGLE, log_toggle, runs_of
from graphmodel.tracking.gaps import fill_gaps, restore_in_place
from graphmodel.tracking.tables import copy_into, splice_into, table_with_room, wide, with_room
from graphmodel.tracking.tokens import ABSENT, EDGE, ENTRY, TOKEN, Index
from graphmodel.tracking.windows import Windows

REPORT = np.dtype([("words", np.int32), ("moved", np.int32), ("attended", np.int32)])
"""For each revision: its words, those that it moved, and its entries in `Tracker.attention`."""

_RECENT = REVERT_RADIUS + 2
_EDGE_ONLY = np.zeros(1, TOKEN)
_EDGE_ONLY["taken"], _EDGE_ONLY["place"] = True, ABSENT
_FRESH = [_EDGE_ONLY, np.zeros(1, np.int64), np.zeros(1, ENTRY)] + [
    np.empty(0, dtype) for dtype in (TOGGLE, REPORT, np.int32, np.int32)
]


class _Used(NamedTuple):
    """How much of each array that kernels append to is in use."""

    tokens: int
    entries: int
    toggles: int
    attention: int


class Tracker:
    """Every word that a page has had, numbered from 1 in order of birth."""

    STATE = (TOKEN, np.int64, ENTRY, TOGGLE, REPORT, np.int32, np.int32)

    def __init__(self, state: Sequence[Array] = _FRESH) -> None:
        tokens, keys, entries, log, self.reports, attention, recent = state
        self._tokens, self._log, self._attention = tokens, log, attention
        self._index = Index(np.empty(0, np.int32), keys, entries)
        self._used = _Used(len(tokens), len(keys), len(log), len(attention))
        # The tokens of the last few texts, by position modulo their number, for reverts.
        self._recent = recent.reshape(_RECENT, -1)

    @property
    def tokens(self) -> Records:
        return self._tokens[: self._used.tokens]

    @property
    def text(self) -> Ints:
        """The tokens of the latest text."""
        return self._recent[(len(self.reports) - 1) % _RECENT, : self.reports[-1]["words"]]

    @property
    def attention(self) -> Ints:
        return self._attention[: self._used.attention]

    def state(self) -> list[Array]:
        _, keys, entries = (array[: self._used.entries] for array in self._index)
        log = self._log[: self._used.toggles]
        return [self.tokens, keys, entries, log, self.reports, self.attention, self._recent.ravel()]

    def runs(self) -> tuple[Runs, Ints]:
        """The runs, and the first token of each."""
        apart = np.zeros(self._used.tokens, np.bool_)
        return runs_of(self._log[: self._used.toggles], self.tokens["origin"], apart)

    def advance(self, windows: Windows, reverts: Ints) -> Deltas:
        """Take the next revisions, with how many each reverts. Returns each one's tokens."""
        position = len(self.reports)
        # A revert may swap equal words for one another anywhere on the page.
        swapped = int(np.count_nonzero(reverts)) * windows.most_words
        self._make_room(windows, swapped)
        identities = Deltas(
            np.empty((len(reverts), 3), np.int32),
            np.empty(windows.added + windows.most_words + swapped, np.int32),
        )
        used, written = _advance(
            windows.rows, windows.words, reverts, position, self._tokens, *self._index, self._log,
            self.reports, self._attention, tuple(self._used), self._recent, *identities,
        )  # fmt: skip
        self._used = _Used(*used)
        return Deltas(identities.splices, identities.middles[:written])

    def _make_room(self, windows: Windows, swapped: int) -> None:
        used, (table, keys, entries) = self._used, self._index
        filings = windows.added + 2 * windows.removed
        keys, entries = (with_room(array, used.entries, filings) for array in (keys, entries))
        self._index = Index(table_with_room(table, keys[: used.entries], filings), keys, entries)
        self._tokens = with_room(self._tokens, used.tokens, windows.added)
        self._log = with_room(self._log, used.toggles, filings + 2 * swapped)
        self._attention = with_room(self._attention, used.attention, windows.added)
        reported = len(self.reports)
        self.reports = with_room(self.reports, reported, len(windows.rows))[
            : reported + len(windows.rows)
        ]
        width = self._recent.shape[1]
        if width < windows.most_words or not self._recent.flags.writeable:
            wider = np.zeros((_RECENT, max(width, windows.most_words)), np.int32)
            wider[:, :width] = self._recent
            self._recent = wider


@kernel
def _advance(
    rows: Records, words: Records, reverts: Ints, position: int, tokens: Records,
    table: Ints, keys: Ints, entries: Records, log: Records, reports: Records, attention: Ints,
    used: tuple[int, ...], recent: Ints, splices: Ints, identities: Ints,
) -> tuple[tuple[int, int, int, int], int]:  # fmt: skip
    index, (count, filed, logged, attended) = Index(table, keys, entries), used
    matched, written = np.empty(recent.shape[1], np.int32), 0
    noticed = np.zeros(len(reports), np.int32)
    for number, row in enumerate(rows):
        now = position + number
        text = recent[(now - 1) % _RECENT, : reports[now - 1]["words"] if now > 0 else 0]
        window = words[row["first"] : row["first"] + row["count"]]
        head, tail = wide(row["head"]), wide(row["tail"])
        total = head + len(window) + tail
        target = recent[(now - 1 - reverts[number]) % _RECENT, :total]
        if reverts[number] > 0:
            head, tail = _common_ends(text, target, head, tail)
        old, new = text[head : len(text) - tail], matched[: total - head - tail]
        left = wide(text[head - 1]) if head > 0 else EDGE
        right = wide(text[len(text) - tail]) if tail > 0 else EDGE

        for place, token in enumerate(old):
            tokens[token]["place"], tokens[token]["taken"] = place, False
        if reverts[number] > 0:
            copy_into(new, 0, target[head : total - tail])
            for token in new:
                tokens[token]["taken"] = True
        else:
            _align(window, new, left, right, tokens, count, index)
            count = add_tokens(window, new, now, tokens, count, index)
        filed = bury(text[row["head"] : len(text) - row["tail"]], tokens, index, filed)

        moved, inside = moved_words(new, len(old), tokens), slice(row["head"] - head, None)
        report = reports[now]
        report["words"], report["moved"] = total, _count(moved)
        report["attended"] = _attend(
            window, new[inside], moved[inside], now, tokens, noticed, attention[attended:]
        )
        attended += report["attended"]
        logged = _log_changes(old, new, now, tokens, log, logged)
        link(new, left, right, tokens)
        filed = file_seeds(window, new[inside], tokens, index, filed)

        splice_into(recent[now % _RECENT], text, head, new, tail)
        if number == 0:
            head = tail = 0
        splices[number, 0], splices[number, 1], splices[number, 2] = head, tail, total - head - tail
        copy_into(identities, written, recent[now % _RECENT, head : total - tail])
        written += total - head - tail
    return (count, filed, logged, attended), written


@step
def _count(flags: Array) -> int:
    """With NumPy's own, loading the kernel would import SciPy."""
    count = 0
    for flag in flags:
        count += flag
    return count


@step
def _common_ends(text: Ints, target: Ints, head: int, tail: int) -> tuple[int, int]:
    """How many of the `head` first and `tail` last tokens two texts really share."""
    first = last = 0
    while first < head and text[first] == target[first]:
        first += 1
    while last < tail and text[len(text) - 1 - last] == target[len(target) - 1 - last]:
        last += 1
    return first, last


@step
def _align(
    words: Records, matched: Ints, left: int, right: int, tokens: Records, count: int, index: Index
) -> None:
    matched.fill(EDGE)
    if count > 1:
        # Twice, since two equal passages both choose the same source at first.
        for _ in range(2):
            take_long_matches(words, matched, tokens, index)
        fill_gaps(words, matched, left, right, tokens)
        restore_in_place(words, matched, left, right, tokens, index)


@step
def _attend(
    words: Records, new: Ints, moved: Array, now: int, tokens: Records, noticed: Ints, origins: Ints
) -> int:
    """List, once each, the origins of kept words that moved or whose line changed."""
    count = 0
    for at in range(len(words)):
        token = tokens[new[at]]
        touched = moved[at] or token["line"] != words[at]["line"]
        if token["place"] != ABSENT and touched and noticed[token["origin"]] != now:
            noticed[token["origin"]], origins[count], count = now, token["origin"], count + 1
    return count


@step
def _log_changes(old: Ints, new: Ints, now: int, tokens: Records, log: Records, logged: int) -> int:
    """Log the tokens that came and went, and close the window."""
    for token in new:
        if tokens[token]["place"] == ABSENT:
            logged = log_toggle(log, logged, now, token)
    for token in old:
        tokens[token]["place"] = ABSENT
        if not tokens[token]["taken"]:
            logged = log_toggle(log, logged, now, token)
    return logged
