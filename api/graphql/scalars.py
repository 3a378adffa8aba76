"""The scalars that GraphQL lacks."""

from typing import Any, NewType

import strawberry

from graphmodel.errors import InputError
from graphmodel.times import iso_time, seconds_of
from queries.records import Timestamp

Long = NewType("Long", int)


def _long(value: Any) -> int:
    if isinstance(value, str) and value.removeprefix("-").isdecimal() and len(value) <= 20:
        value = int(value)
    if type(value) is not int or abs(value) >= 1 << 63:
        raise InputError(f"{value!r:.40} is not a whole number of 64 bits.")
    return value


SCALARS: dict[object, Any] = {
    Long: strawberry.scalar(
        name="Long",
        description="A whole number that may pass 32 bits, as a large wiki's ids do.",
        serialize=int,
        parse_value=_long,
    ),
    Timestamp: strawberry.scalar(
        name="DateTime",
        description="A moment in ISO 8601, in UTC. As an argument it may be a date alone.",
        serialize=iso_time,
        parse_value=seconds_of,
    ),
}
