"""Words at past moments, drawn at random to learn from or to test on, and what became of them."""

from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Array, Bools, Ints
from graphmodel.ledgers.record import WikiRecord

_SENTENCE = 10  # words


class Sample(NamedTuple):
    """Each row is one word of a run, in the text of an edit."""

    runs: Ints
    edits: Ints


def edits_ahead(record: WikiRecord, steps: int) -> Ints:
    """For each edit, the counted edit that is `steps` later on its page; -1 if none is yet."""
    counted = np.append(np.flatnonzero(record.counted), len(record.edits))
    ahead = counted[np.minimum(np.cumsum(record.counted) + steps - 1, len(counted) - 1)]
    return np.where(ahead < record.edits.page_ends, ahead, -1)


class Stays:
    """Each stretch of edits whose text has a run. One that began and ended in an edit is empty."""

    def __init__(self, record: WikiRecord) -> None:
        words, edits = record.ledger.words, record.edits
        runs, signs = words.events()
        opens, when = np.flatnonzero(signs > 0), edits.of_position[words.toggles]
        self._runs, self._starts = runs[opens], when[opens]
        closed = opens + 1 < words.offsets[1:][self._runs]
        ends = edits.page_ends[self._starts]
        self._stops = np.where(closed, np.append(when, 0)[opens + 1], ends)
        self._sizes = words.sizes[self._runs]
        self._births = edits.of_position[words.births][self._runs]
        self._random = np.random.default_rng(0)

    def contain(self, runs: Ints, edits: Ints) -> Bools:
        """Whether each edit's text has each run, which was born by then."""
        stays = np.searchsorted(self._runs << 32 | self._starts, runs << 32 | edits, "right") - 1
        contained: Bools = edits < self._stops[stays]
        return contained

    def draw(self, weights: Array, count: int) -> Sample:
        """Words, with repeats, each as likely as the weight of its edit; none if all weigh 0."""
        return self._draw(weights, count, self._sizes, self._stops)

    def draw_young(self, among: Bools, count: int, edits: int) -> Sample:
        """Words in their first few `edits`. A large addition gives no more than a sentence does."""
        firsts = np.diff(self._runs, prepend=-1) > 0
        added = np.bincount(self._births, self._sizes * firsts)[self._births]
        stops = np.clip(self._births + edits, self._starts, self._stops)
        return self._draw(among, count, self._sizes / np.maximum(added, _SENTENCE), stops)

    def _draw(self, weights: Array, count: int, sizes: Array, stops: Ints) -> Sample:
        before, starts = np.append(0.0, np.cumsum(weights)), self._starts
        masses = np.append(0.0, np.cumsum(sizes * (before[stops] - before[starts])))
        points = self._random.random((2, count if masses[-1] > 0 else 0))
        stays = np.searchsorted(masses, np.sort(points[0]) * masses[-1], "right") - 1
        low, high = before[starts[stays]], before[stops[stays]]
        edits = np.searchsorted(before, low + points[1] * (high - low), "right") - 1
        return Sample(self._runs[stays], edits)
