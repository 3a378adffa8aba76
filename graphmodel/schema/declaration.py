"""The terms in which the graph is declared. Indexes, writes and the reference derive from them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self


class Type(StrEnum):
    INTEGER = "integer"
    FLOAT = "float"
    BOOLEAN = "boolean"
    STRING = "string"
    DATETIME = "datetime"
    """Seconds since 1970 in a table, a zoned datetime in the graph."""
    BYTES = "bytes"
    INTEGERS = "list of integers"
    FLOATS = "list of floats"
    STRINGS = "list of strings"


@dataclass(frozen=True)
class Property:
    name: str
    type: Type
    meaning: str
    indexed: bool = False

    @property
    def internal(self) -> bool:
        """Whether it is of use only to Phrasegraph, as its meaning says."""
        return self.meaning.startswith("Internal.")


@dataclass(frozen=True)
class Link:
    """A relationship that a node has at most once, written with it from a column of keys."""

    type: str
    other: "Node"
    column: str
    meaning: str
    outgoing: bool = True
    optional: bool = False
    owner: bool = False
    """Whether the node is a part of the other, and is deleted when that is written anew."""


@dataclass(frozen=True)
class Node:
    label: str
    meaning: str
    properties: tuple[Property, ...]
    key: str | None = None
    """The property that is unique. A node without one is reached through its links."""
    links: tuple[Link, ...] = ()
    shared: bool = False
    """Whether many pages name it, so that a row creates it only if it is absent."""


@dataclass(frozen=True)
class Relationship:
    """Written from the columns `start` and `end`, which hold keys, and one for each property."""

    start: Node
    type: str
    end: Node
    meaning: str
    properties: tuple[Property, ...] = ()


@dataclass(frozen=True)
class Scores:
    """Properties that a later pass sets on nodes, found by a column named after their key."""

    node: Node
    properties: tuple[Property, ...]


@dataclass(frozen=True)
class TextIndex:
    """A full-text index. Its properties hold words already split, folded and joined by spaces."""

    name: str
    node: Node
    properties: tuple[str, ...]
    analyzer: str = "whitespace"


Element = Node | Relationship | Scores | TextIndex


@dataclass(frozen=True)
class Table:
    """Rows to write, as one list for each column. None, or an empty list, writes nothing."""

    element: Node | Relationship | Scores
    columns: Mapping[str, Sequence[Any]]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    @classmethod
    def of_rows(
        cls, element: Node | Relationship | Scores, names: str, rows: Collection[Sequence[Any]]
    ) -> Self:
        """`names` are the columns, with spaces between."""
        columns = names.split()
        cells = zip(*rows, strict=True) if rows else [()] * len(columns)
        return cls(element, dict(zip(columns, map(list, cells), strict=True)))

    def slices(self, rows: int) -> Iterator["Table"]:
        for start in range(0, len(self), rows):
            part = {name: column[start : start + rows] for name, column in self.columns.items()}
            yield Table(self.element, part)
