"""Long lists, a window at a time. A cursor holds its item's place in the order, not a count."""

import base64
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Generic, TypeVar

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, LimitError

MOST_ITEMS = 1_000

Item = TypeVar("Item")
Other = TypeVar("Other")
Parent = TypeVar("Parent")

_ROWS = """
{match}
WITH *, {rank} AS rank, {tie} AS tie
WHERE $after IS NULL OR rank {beyond} $after[0] OR (rank = $after[0] AND tie {beyond} $after[1])
WITH * ORDER BY {sort} {direction}, tie {direction} LIMIT $limit
RETURN collect([rank, tie, {item}]) AS rows
"""
_TOTAL = "{match} RETURN count(*) AS total"
_FOR_EACH_PARENT = """
UNWIND $parents AS parent
CALL (parent) {{ {rows} }}
CALL (parent) {{ {total} }}
RETURN parent, rows, total
"""


@dataclass(frozen=True, slots=True)
class Window:
    first: int = 20
    after: str | None = None
    descending: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.first <= MOST_ITEMS:
            raise LimitError(f"Ask for 0 to {MOST_ITEMS:,} items at a time, and page through more.")


@dataclass(frozen=True, slots=True)
class Listing(Generic[Item]):
    nodes: list[Item]
    places: list[list[Any]]
    has_next_page: bool
    _count: Callable[[], int]

    @property
    def total_count(self) -> int:
        return self._count()

    def cursor(self, number: int) -> str:
        return base64.urlsafe_b64encode(json.dumps(self.places[number]).encode()).decode()

    def showing(self, nodes: Iterable[Other]) -> "Listing[Other]":
        """The same window, with something else in place of each item."""
        return Listing(list(nodes), self.places, self.has_next_page, self._count)


@dataclass(frozen=True)
class ListQuery(Generic[Item]):
    """A list for each of several parents. Every part is a literal of ours, never a user's text."""

    match: str
    """Binds one row for each item of `parent`."""
    item: str
    """A map of the record's fields."""
    record: Callable[..., Item]
    tie: str
    """Unique among the items."""
    sort: str = "rank"
    """Or a property in the same order, whose index then spares sorting the whole list."""

    def windows(
        self, graph: Graph, parents: Sequence[Parent], window: Window, rank: str, **parameters: Any
    ) -> Mapping[Parent, Listing[Item]]:
        """In the order of `rank`, which is a number or a string and never null."""
        query = _FOR_EACH_PARENT.format(rows=self._rows(window, rank), total=self._total())
        rows = graph.read(query, parents=parents, **_bounds(window), **parameters)
        return {
            r["parent"]: self._listing(r["rows"], window, partial(int, r["total"])) for r in rows
        }

    def window(self, graph: Graph, window: Window, rank: str, **parameters: Any) -> Listing[Item]:
        """Of a list that has no parent. It may be long, so it is counted only if that is asked."""
        rows = graph.read(self._rows(window, rank), **_bounds(window), **parameters)[0]["rows"]

        @cache
        def count() -> int:
            whole = window.after is None and len(rows) <= window.first
            return len(rows) if whole else int(graph.read(self._total(), **parameters)[0]["total"])

        return self._listing(rows, window, count)

    def _rows(self, window: Window, rank: str) -> str:
        beyond, direction = ("<", "DESC") if window.descending else (">", "ASC")
        return _ROWS.format(**vars(self), rank=rank, beyond=beyond, direction=direction)

    def _total(self) -> str:
        return _TOTAL.format(match=self.match)

    def _listing(
        self, rows: list[list[Any]], window: Window, count: Callable[[], int]
    ) -> Listing[Item]:
        shown = rows[: window.first]
        items = [self.record(**fields) for *_, fields in shown]
        return Listing(items, [row[:2] for row in shown], len(rows) > len(shown), count)


def window_of(items: Sequence[Item], window: Window) -> Listing[Item]:
    """Of a list that is computed whole."""
    place = _place(window) or [0, -1]
    if not isinstance(place[1], int) or place[1] < -1:
        raise _bad_cursor()
    numbers = range(len(items))[place[1] + 1 :]
    shown = numbers[: window.first]
    nodes = [items[~number if window.descending else number] for number in shown]
    return Listing(
        nodes, [[0, number] for number in shown], len(numbers) > len(shown), items.__len__
    )


def _bounds(window: Window) -> dict[str, Any]:
    """One item more tells whether there is a next window."""
    return {"after": _place(window), "limit": window.first + 1}


def _place(window: Window) -> list[Any] | None:
    if window.after is None:
        return None
    try:
        place = json.loads(base64.urlsafe_b64decode(window.after[:4096]))
    except (ValueError, RecursionError):
        raise _bad_cursor() from None
    if not isinstance(place, list) or len(place) != 2 or not all(map(_is_sortable, place)):
        raise _bad_cursor()
    return place


def _is_sortable(value: object) -> bool:
    return isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 1 << 63)


def _bad_cursor() -> InputError:
    return InputError("`after` is not a cursor of this list. Pass an `endCursor` as it was given.")
