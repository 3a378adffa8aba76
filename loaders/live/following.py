"""Keep up with a wiki: look for changes often, and recheck and score now and then."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from graphmodel.errors import BusyError, DatabaseError, WikiUnavailableError
from loaders.live.mirror import Mirror
from loaders.pipeline.summary import Summary

REST_FACTOR = 10
"""No edit is followed during a recheck or a scoring, so each rests this many times its length."""

_STALE = "MATCH (wiki:Wiki {scores_stale: true}) RETURN 1"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Intervals:
    """In seconds."""

    poll: float
    recheck: float
    score: float


class _Chore:
    def __init__(self, interval: float, since_last: float = float("inf")) -> None:
        self._interval = interval
        self._due_at = time.monotonic() + interval - since_last

    def is_due(self) -> bool:
        return time.monotonic() >= self._due_at

    @contextmanager
    def doing(self) -> Iterator[None]:
        start = time.monotonic()
        yield
        end = time.monotonic()
        self._due_at = end + max(self._interval, REST_FACTOR * (end - start))


def follow(mirror: Mirror, intervals: Intervals) -> Iterator[Summary]:
    """What each look at the wiki did, without end. It waits out a wiki or a Neo4j that is down."""
    rechecked_at = mirror.bookmark().rechecked_at or 0
    rechecking = _Chore(intervals.recheck, since_last=mirror.wiki.now() - rechecked_at)
    scoring, trouble = _Chore(intervals.score), None
    while True:
        try:
            if rechecking.is_due():
                with rechecking.doing():
                    summary = mirror.recheck()
            else:
                summary = mirror.catch_up()
            yield summary
            if scoring.is_due() and mirror.graph.read(_STALE):
                with scoring.doing():
                    mirror.score()
            trouble = None
        except (BusyError, DatabaseError, WikiUnavailableError) as error:
            if str(error) != trouble:
                _log.warning("%s This sync keeps trying.", trouble := str(error))
        time.sleep(intervals.poll)
