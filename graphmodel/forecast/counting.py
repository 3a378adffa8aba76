"""Counts of what had happened by some moment, for many moments at once."""

import numpy as np

from graphmodel.arrays import Array, Ints, offsets_of


class Log:
    """Events, each with a subject and a moment. Both are numbers from 0, below 2³¹."""

    def __init__(self, subjects: Ints, moments: Ints, sizes: Ints | None = None) -> None:
        """An event with a size counts as that many."""
        keys = _keys(subjects, moments)
        self._keys = np.sort(keys)
        self._totals = None if sizes is None else offsets_of(sizes[np.argsort(keys)])

    def before(self, subjects: Ints, moments: Ints) -> Ints:
        """How many events each subject had before each moment."""
        first, stop = self._place(subjects, np.zeros_like(moments)), self._place(subjects, moments)
        return stop - first if self._totals is None else self._totals[stop] - self._totals[first]

    def latest(self, subjects: Ints, moments: Ints) -> Ints:
        """Each subject's last moment before the one given, or -1."""
        keys = np.append(self._keys, -1)[self._place(subjects, moments) - 1]
        return np.where(keys >> 32 == subjects, keys & 0xFFFFFFFF, -1)

    def _place(self, subjects: Ints, moments: Ints) -> Ints:
        return np.searchsorted(self._keys, _keys(subjects, moments))


def recent_total(counts: Array, starts: Ints, width: int) -> Ints:
    """The sum of each count and those just before it, back to its start at most."""
    totals, stops = offsets_of(counts), np.arange(1, len(counts) + 1)
    recent: Ints = totals[stops] - totals[np.maximum(stops - width, starts)]
    return recent


def distinct_between(subjects: Ints, starts: Ints, stops: Ints) -> Ints:
    """How many different values each `subjects[start:stop]` has."""
    places = np.arange(len(subjects))
    # A value is new to a range if its last occurrence is before the range. A wavelet matrix counts
    # those for all ranges together, one bit at a time.
    lasts, limits = Log(subjects, places).latest(subjects, places) + 1, starts + 1
    counts = np.zeros(len(starts), np.int64)
    for bit in reversed(range((len(subjects) + 1).bit_length())):
        clear, wanted = lasts >> bit & 1 == 0, limits >> bit & 1 == 1
        zeros = offsets_of(clear)
        low, high = zeros[starts], zeros[stops]
        counts += wanted * (high - low)
        starts = np.where(wanted, zeros[-1] + starts - low, low)
        stops = np.where(wanted, zeros[-1] + stops - high, high)
        lasts = np.concatenate((lasts[clear], lasts[~clear]))
    return counts


def _keys(subjects: Ints, moments: Ints) -> Ints:
    return subjects.astype(np.int64) << 32 | moments
