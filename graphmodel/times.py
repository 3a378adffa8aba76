"""Moments, which are kept as seconds since 1970 and shown in ISO 8601, in UTC."""

import time
from datetime import UTC, datetime

from graphmodel.errors import InputError

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def iso_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def seconds_of(written: str) -> int:
    """A date is its first moment. A time with no zone is in UTC."""
    try:
        moment = datetime.fromisoformat(written)
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    except (ValueError, TypeError, OverflowError):
        raise InputError(
            f"{written!r:.40} is not a date. Write it as 2024-01-31 or 2024-01-31T12:00:00Z."
        ) from None
