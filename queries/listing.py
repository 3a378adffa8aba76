"""Long lists, a window at a time. A cursor holds its item's place in the order, not a count."""

import base64
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, LimitError

MOST_ITEMS = 1_000

Item = TypeVar("Item")
Other = TypeVar("Other")
Parent = TypeVar("Parent")

_WINDOWS = """
UNWIND $parents AS parent
CALL (parent) {{
  {match}
  WITH *, {rank} AS rank, {tie} AS tie
  WHERE $after IS NULL OR rank {beyond} $after[0] OR (rank = $after[0] AND tie {beyond} $after[1])
  WITH * ORDER BY rank {direction}, tie {direction} LIMIT $limit
  RETURN collect([rank, tie, {item}]) AS rows
}}
CALL (parent) {{
  {match}
  RETURN count(*) AS total
}}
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
    total_count: int
    has_next_page: bool

    def cursor(self, number: int) -> str:
        return base64.urlsafe_b64encode(json.dumps(self.places[number]).encode()).decode()

    def showing(self, nodes: Iterable[Other]) -> "Listing[Other]":
        """The same window, with something else in place of each item."""
        return Listing(list(nodes), self.places, self.total_count, self.has_next_page)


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

    def windows(
        self, graph: Graph, parents: Sequence[Parent], window: Window, rank: str, **parameters: Any
    ) -> Mapping[Parent, Listing[Item]]:
        """In the order of `rank`, which is a number or a string and never null."""
        query = _WINDOWS.format(
            match=self.match,
            item=self.item,
            rank=rank,
            tie=self.tie,
            beyond="<" if window.descending else ">",
            direction="DESC" if window.descending else "ASC",
        )
        rows = graph.read(
            query, parents=parents, after=_place(window), limit=window.first + 1, **parameters
        )
        return {row["parent"]: self._listing(row["rows"], row["total"], window) for row in rows}

    def window(self, graph: Graph, window: Window, rank: str, **parameters: Any) -> Listing[Item]:
        """Of a list that has no parent."""
        return self.windows(graph, [0], window, rank, **parameters)[0]

    def _listing(self, rows: list[list[Any]], total: int, window: Window) -> Listing[Item]:
        shown = rows[: window.first]
        items = [self.record(**fields) for *_, fields in shown]
        return Listing(items, [row[:2] for row in shown], total, len(rows) > len(shown))


def window_of(items: Sequence[Item], window: Window) -> Listing[Item]:
    """Of a list that is computed whole."""
    place = _place(window) or [0, -1]
    if not isinstance(place[1], int) or place[1] < -1:
        raise _bad_cursor()
    numbers = range(len(items))[place[1] + 1 :]
    shown = numbers[: window.first]
    nodes = [items[~number if window.descending else number] for number in shown]
    return Listing(nodes, [[0, number] for number in shown], len(items), len(numbers) > len(shown))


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
