"""Counts of page views, and the revisions that were on show when they were made."""

import numpy as np

from graphmodel.arrays import Floats, Ints, Records, joined_ranges, pack, unpack
from graphmodel.times import DAY, HOUR

VIEWS = np.dtype(
    [
        ("page", np.int64),
        ("start", np.int64),  # seconds since 1970
        ("end", np.int64),  # an hour, a day or a calendar month later
        ("count", np.float64),
    ]
)

_ALL_TIME = 1 << 34  # seconds, enough to order by page and then time in one integer


def pack_views(views: Records) -> bytes:
    return pack([views])


def unpack_views(packed: bytes) -> Records:
    return unpack(packed, [VIEWS])[0]


def merge_views(earlier: Records, later: Records) -> Records:
    """One title's counts, in order. A period given again takes the new count, and keeps its page.

    By then the title may be another page's, but the views are still the first one's.
    """
    both = np.concatenate((earlier, later))
    periods = both["start"] // HOUR * _ALL_TIME + (both["end"] - both["start"])
    _, firsts, period_of = np.unique(periods, return_index=True, return_inverse=True)
    merged = both[firsts]
    merged["count"][period_of[len(earlier) :]] = later["count"]
    return merged


def without_overlap(views: Records, titles: Ints) -> Records:
    """Leave each day only the views that its hours do not have, and each month likewise.

    Hourly, daily and monthly files describe the same views. `titles` numbers each row's title.
    """
    views, lengths = views.copy(), views["end"] - views["start"]
    starts, ends = (titles * _ALL_TIME + views[edge] for edge in ("start", "end"))
    order = np.argsort(starts, kind="stable")
    for finer, coarser in ((lengths < DAY, lengths == DAY), (lengths <= DAY, lengths > DAY)):
        before = np.append(0, (views["count"] * finer)[order].cumsum())
        first, last = (np.searchsorted(starts[order], edge[coarser]) for edge in (starts, ends))
        views["count"][coarser] -= before[last] - before[first]
        views["count"] = np.maximum(views["count"], 0)
    return views


def views_by_revision(
    revisions: Records, views: Records, since: int = 0, until: int = _ALL_TIME
) -> Floats:
    """Share each count among the revisions of its period, by how long each was the current one.

    `revisions` are in order of page and time. Views from before a page's first one are left out.
    """
    pages, times = revisions["page"], revisions["time"]
    ends_page = np.append(pages[1:] != pages[:-1], True)
    replaced = np.where(ends_page, _ALL_TIME, np.roll(times, -1))
    views = views[np.isin(views["page"], pages)]
    created = np.searchsorted(pages, views["page"])
    starts, ends = np.maximum(views["start"], times[created]), views["end"]
    # The position of its page's first revision stands for each page, as ids can be large.
    moments = np.searchsorted(pages, pages) * _ALL_TIME + times
    firsts = np.searchsorted(moments, created * _ALL_TIME + starts, "right") - 1
    counts = np.searchsorted(moments, created * _ALL_TIME + ends) - firsts
    counts = np.where(starts < ends, counts, 0)
    rows, shown = np.repeat(np.arange(len(views)), counts), joined_ranges(firsts, counts)
    seconds = np.minimum(ends[rows], replaced[shown]).clip(max=until) - np.maximum(
        starts[rows], times[shown]
    ).clip(min=since)
    shares = seconds.clip(min=0) / (ends - starts)[rows]
    return np.bincount(shown, views["count"][rows] * shares, len(revisions)).astype(np.float64)
