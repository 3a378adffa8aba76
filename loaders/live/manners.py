"""How often to ask a wiki, and how long to wait when it is busy."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar, cast

from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
)

from graphmodel.errors import WikiUnavailableError
from graphmodel.times import DAY

MAX_LAG_SECONDS = 5
ATTEMPTS = 6
_LONGEST_WAIT_SECONDS = DAY

_WIKIMEDIA_DOMAINS = frozenset({
    "mediawiki.org", "wikibooks.org", "wikidata.org", "wikifunctions.org", "wikimedia.org",
    "wikinews.org", "wikipedia.org", "wikiquote.org", "wikisource.org", "wikiversity.org",
    "wikivoyage.org", "wiktionary.org",
})  # fmt: skip
# Wikimedia allows 200 requests a minute, and asks for a rest after any that was hard to answer.
_GAP_SECONDS, _HARD_SECONDS, _REST_SECONDS = 0.3, 1, 5

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class TryLaterError(Exception):
    def __init__(self, message: str, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.seconds = min(_seconds(retry_after or ""), _LONGEST_WAIT_SECONDS)


def is_wikimedia(host: str) -> bool:
    return ".".join(host.rstrip(".").split(".")[-2:]) in _WIKIMEDIA_DOMAINS


class Pace:
    """Spaces requests as Wikimedia's robot policy asks. Other wikis get them one after another."""

    def __init__(self, host: str) -> None:
        self._polite = is_wikimedia(host)
        self._next = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        if (early := self._next - time.monotonic()) > 0:
            time.sleep(early)
        start = time.monotonic()
        yield
        if self._polite:
            end = time.monotonic()
            self._next = (
                end + _REST_SECONDS if end - start > _HARD_SECONDS else start + _GAP_SECONDS
            )


def patiently(call: Callable[[], Result]) -> Result:
    """Call until it stops raising `TryLaterError`, and never sooner than the wiki asked."""
    retrying = Retrying(
        retry=retry_if_exception_type(TryLaterError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=lambda state: max(_failure(state).seconds, wait_exponential()(state)),
        before_sleep=lambda state: _log.warning(
            "%s. Trying again in %.0f s.", _failure(state), state.upcoming_sleep
        ),
        reraise=True,
    )
    try:
        return retrying(call)
    except TryLaterError as error:
        message = f"{error}. Run the same command later: it goes on from where it stopped."
        raise WikiUnavailableError(message) from error


def _failure(state: RetryCallState) -> TryLaterError:
    assert state.outcome is not None
    return cast("TryLaterError", state.outcome.exception())


def _seconds(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
