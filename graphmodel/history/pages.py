"""A page's history: its revisions in order, with their texts in compressed blocks."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np
import orjson
from xxhash import xxh3_64_intdigest

from graphmodel.arrays import pack, unpack
from graphmodel.history.contributors import Contributor
from graphmodel.history.deltas import Deltas, common_ends

BLOCK_REVISIONS = 256
BLOCK_BYTES = 4 << 20


class TextState(StrEnum):
    PRESENT = "present"
    HIDDEN = "hidden"
    MISSING = "missing"


class Revision(NamedTuple):
    """Everything about a revision but its text. Revisions sort into the page's order."""

    timestamp: int
    """Seconds since 1970, UTC."""
    id: int
    parent_id: int | None
    contributor: Contributor
    comment: str | None
    comment_hidden: bool
    minor: bool
    state: TextState
    size: int
    """Bytes of text; 0 where there is none."""
    digest: int
    """`digest_of` the text."""


class Header(NamedTuple):
    """A page as it is now."""

    id: int
    title: str
    namespace: int
    redirect: str | None = None
    """The target's title; empty if the source says only that the page is a redirect."""
    model: str = "wikitext"


class Block(NamedTuple):
    """The texts of consecutive revisions. One without text stands as the empty text."""

    revisions: int
    packed: bytes

    def deltas(self) -> Deltas:
        splices, middles = unpack(self.packed, (np.int32, np.uint8))
        return Deltas(splices.reshape(-1, 3), middles)


@dataclass(frozen=True, slots=True)
class History:
    header: Header
    revisions: Sequence[Revision]
    blocks: Sequence[Block]

    def block_starts(self) -> list[int]:
        """The position of each block's first revision, and the number of revisions."""
        return [0, *accumulate(block.revisions for block in self.blocks)]

    def texts(self, positions: Iterable[int]) -> Iterator[bytes]:
        """The texts at these positions; quickest in rising order."""
        starts = self.block_starts()
        for number, group in groupby(positions, lambda at: bisect_right(starts, at) - 1):
            rows = [position - starts[number] for position in group]
            yield from self.blocks[number].deltas().versions(rows)

    def version(self) -> int:
        """A hash of all that the page's nodes hold. People's names are not the page's."""
        header = self.header
        rows = [(*r[:3], r.contributor.key or r.contributor.kind, *r[4:]) for r in self.revisions]
        return digest_of(orjson.dumps([header.title, header.namespace, header.model, rows]))


class HistoryBuilder:
    """Takes revisions one at a time, and holds no more than one block uncompressed.

    It keeps the order that it is given; `merging.merge` puts a history in the page's order.
    """

    _previous: bytes

    def __init__(self, revisions: Sequence[Revision] = (), blocks: Sequence[Block] = ()) -> None:
        """Start empty, or after some whole blocks."""
        self.revisions = list(revisions)
        self._blocks = list(blocks)
        self._open_block()

    def add(self, revision: Revision, text: bytes) -> None:
        if len(self._middles) == BLOCK_REVISIONS or self._bytes >= BLOCK_BYTES:
            self._close_block()
        head, tail = common_ends(self._previous, text)
        middle = text[head : len(text) - tail]
        self.revisions.append(revision)
        self._splices += (head, tail, len(middle))
        self._middles.append(middle)
        self._bytes += len(middle)
        self._previous = text

    def finish(self, header: Header) -> History:
        if self._middles:
            self._close_block()
        return History(header, self.revisions, self._blocks)

    def _open_block(self) -> None:
        self._splices: list[int] = []
        self._middles: list[bytes] = []
        self._bytes = 0
        self._previous = b""

    def _close_block(self) -> None:
        middles = np.frombuffer(b"".join(self._middles), np.uint8)
        packed = pack((np.array(self._splices, np.int32), middles))
        self._blocks.append(Block(len(self._middles), packed))
        self._open_block()


def digest_of(data: bytes) -> int:
    """A hash that fits Neo4j's signed integers."""
    return xxh3_64_intdigest(data) >> 1
