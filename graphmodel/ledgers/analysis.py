"""Analyse one page: from its history to its ledger, its credits and the text of its phrases."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from graphmodel.arrays import Bools, Ints, Records, offsets_of, pack, unpack
from graphmodel.choices import DEFAULT_PHRASE_LENGTH, Method
from graphmodel.history.continuity import unreadable_reasons
from graphmodel.history.deltas import Deltas
from graphmodel.history.pages import History, Revision
from graphmodel.history.reverts import count_reverted
from graphmodel.ledgers.credits import Credits
from graphmodel.ledgers.ledger import REVISION, Ledger
from graphmodel.text.words import folded
from graphmodel.tracking.phrases import PhraseIndex
from graphmodel.tracking.splitting import joined_words
from graphmodel.tracking.tracker import Tracker
from graphmodel.tracking.windows import Windows, find_windows

_NO_TEXT = np.empty(0, np.uint8)
_LONG_COMMENT = 1000


@dataclass(frozen=True, slots=True)
class Chunk:
    """What analysis adds to one block of a history."""

    block: int
    credits: bytes
    new_phrases: str
    """A line of folded words for each stretch of phrases born in the block, in order of birth."""


@dataclass(frozen=True, slots=True)
class Analysis:
    history: History
    unreadable: list[str | None]
    ledger: Ledger
    chunks: list[Chunk]
    """From the block at which analysis started."""
    checkpoint: bytes | None
    """The state before the last block, if that is not where analysis started."""
    phrase_bounds: Ints
    """For each run of phrases, its start and end in the text of its origin, in bytes."""
    text: str
    """The latest readable text."""

    def phrase_texts(self, runs: Ints) -> list[str]:
        origins = self.ledger.phrases.origins[runs]
        return [p.decode() for p in _passages(self.history, origins, self.phrase_bounds[runs])]


def analyse(
    history: History, phrase_length: int = DEFAULT_PHRASE_LENGTH, checkpoint: bytes | None = None
) -> Analysis:
    """Analyse a history from its start, or from the checkpoint of one that it only adds to."""
    unreadable, readable, reverts = _survey(history)
    tracker, index, text = Tracker(), PhraseIndex(phrase_length), _NO_TEXT
    if checkpoint is not None:
        stored, *state = unpack(checkpoint, (np.uint8, *Tracker.STATE, *PhraseIndex.STATE))
        tracker, text = Tracker(state[: len(Tracker.STATE)]), stored.copy()
        index = PhraseIndex(phrase_length, state[len(Tracker.STATE) :])
    first = history.block_starts().index(len(tracker.reports))
    credits, born, checkpoint = [], [len(index.phrases)], None
    for block, rows, windows in _windows(history, readable, phrase_length, first, text):
        if first < block == len(history.blocks) - 1:
            checkpoint = pack([text, *tracker.state(), *index.state()])
        splices, tokens = tracker.advance(windows, reverts[rows])
        origins = Deltas(splices, tracker.tokens["origin"][tokens])
        by_phrase = index.advance(windows, rows.start)
        credits.append(Credits(Deltas(splices, tokens - 1), origins, by_phrase).to_bytes())
        born.append(len(index.phrases))
        text = windows.text

    words, first_tokens = tracker.runs()
    phrases, first_phrases = index.runs()
    characters = offsets_of(tracker.tokens["characters"])
    ledger = Ledger(
        _revision_rows(history, readable, reverts, tracker.reports),
        words,
        characters[first_tokens + words.sizes] - characters[first_tokens],
        phrases,
        offsets_of(tracker.reports["attended"]),
        tracker.attention.copy(),
    )
    chunks = [
        Chunk(block, packed, _new_phrases(history, index.phrases[start:stop]))
        for block, (packed, (start, stop)) in enumerate(
            zip(credits, pairwise(born), strict=True), first
        )
    ]
    bounds = _bounds(index.phrases, first_phrases, first_phrases + phrases.sizes)
    return Analysis(
        history, unreadable, ledger, chunks, checkpoint, bounds, text.tobytes().decode()
    )


def attribute(
    history: History, method: Method, phrase_length: int = DEFAULT_PHRASE_LENGTH
) -> tuple[bytes, Ints]:
    """The words of the latest readable text, joined by spaces, and the position of each origin."""
    _, readable, reverts = _survey(history)
    blocks = _windows(history, readable, phrase_length, 0, _NO_TEXT)
    if method is Method.TRACKED:
        tracker = Tracker()
        for _, rows, windows in blocks:
            tracker.advance(windows, reverts[rows])
        return joined_words(windows.text), tracker.tokens["origin"][tracker.text]
    index = PhraseIndex(phrase_length)
    for _, rows, windows in blocks:
        origins = index.advance(windows, rows.start)
    return joined_words(windows.text), origins.version(len(windows.rows) - 1)


def _survey(history: History) -> tuple[list[str | None], Bools, Ints]:
    unreadable = unreadable_reasons(history.revisions)
    readable = [reason is None for reason in unreadable]
    reverts = count_reverted(history.revisions, readable)
    return unreadable, np.array(readable), np.array(reverts, np.int32)


def _windows(
    history: History, readable: Bools, phrase_length: int, first: int, text: Records
) -> Iterator[tuple[int, slice, Windows]]:
    starts = history.block_starts()
    for block in range(first, len(history.blocks)):
        rows = slice(starts[block], starts[block + 1])
        texts = history.blocks[block].deltas()
        windows = find_windows(texts, readable[rows], text, context=phrase_length - 1)
        yield block, rows, windows
        text = windows.text


def _revision_rows(history: History, readable: Bools, reverts: Ints, reports: Records) -> Records:
    revisions = history.revisions
    rows = np.zeros(len(revisions), REVISION)
    rows["id"] = [revision.id for revision in revisions]
    rows["time"] = [revision.timestamp for revision in revisions]
    rows["author"] = [revision.contributor.key for revision in revisions]
    rows["bytes"] = [revision.size for revision in revisions]
    rows["minor"] = [revision.minor for revision in revisions]
    rows["comment"] = [_comment_length(revision) for revision in revisions]
    rows["page"], rows["readable"], rows["reverts"] = history.header.id, readable, reverts
    rows["words"], rows["moved"] = reports["words"], reports["moved"]
    return rows


def _comment_length(revision: Revision) -> int:
    if revision.comment_hidden:
        return -1
    # The software starts the comment with the name of the section, as `/* History */`.
    return min(len((revision.comment or "").rpartition("*/")[2].strip()), _LONG_COMMENT)


def _new_phrases(history: History, phrases: Records) -> str:
    firsts = np.flatnonzero(phrases["apart"])
    bounds = _bounds(phrases, firsts, np.append(firsts[1:], len(phrases))[: len(firsts)])
    passages = _passages(history, phrases["origin"][firsts], bounds)
    return folded(b"\0".join([*passages, b""]).decode(), keep="\0").replace("\0", "\n")


def _bounds(phrases: Records, firsts: Ints, stops: Ints) -> Ints:
    return np.array([phrases["start"][firsts], phrases["end"][stops - 1]]).T


def _passages(history: History, positions: Ints, bounds: Ints) -> Iterator[bytes]:
    """Ranges of the texts at some positions, given in rising order."""
    wanted = positions.tolist()
    texts, text, opened = history.texts(dict.fromkeys(wanted)), b"", -1
    for position, (start, end) in zip(wanted, bounds.tolist(), strict=True):
        if position != opened:
            text, opened = next(texts), position
        yield text[start:end]
