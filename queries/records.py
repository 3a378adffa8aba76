"""The graph's main nodes as typed records, and the Cypher that projects a node onto one."""

from dataclasses import dataclass, fields
from typing import Any, NewType

from graphmodel.schema import catalogue
from graphmodel.schema.declaration import Node, Type
from graphmodel.schema.pages import AUTHOR, PAGE, PHRASE, REVISION

Timestamp = NewType("Timestamp", int)
"""Seconds since 1970, UTC."""


@dataclass(frozen=True)
class Period:
    since: int | None = None
    until: int | None = None


@dataclass(frozen=True, slots=True)
class Page:
    id: int
    title: str
    namespace: int
    model: str
    redirect: str | None
    revision_count: int
    edit_count: int
    readable_revision: int | None
    words: int
    created: Timestamp
    updated: Timestamp
    history_complete: bool
    views: float | None


@dataclass(frozen=True, slots=True)
class Revision:
    id: int
    position: int
    timestamp: Timestamp
    parent_id: int | None
    comment: str | None
    minor: bool
    hidden: list[str]
    unreadable: str | None
    uncertain: bool
    bytes: int
    words: int | None
    words_added: int | None
    words_removed: int | None
    words_restored: int | None
    words_moved: int | None
    views: float | None
    undo_risk: float | None
    page_id: int
    author_key: int | None


@dataclass(frozen=True, slots=True)
class Author:
    key: int
    name: str
    kind: str
    bot: bool
    left: bool
    contact: str | None
    last_active: Timestamp | None
    revision_count: int
    main_key: int
    """Of the account that has her reputation: this one, unless the people file joins it."""


@dataclass(frozen=True, slots=True)
class Category:
    name: str


@dataclass(frozen=True, slots=True)
class Phrase:
    offset: int
    text: str
    size: int
    alive: bool
    lifetime: int
    spans: list[int]
    origin_id: int
    remover_id: int | None


def projection(record: Any, node: Node, **computed: str) -> str:
    """A map of the node `n` with the record's fields, each a declared property or `computed`."""
    declared = catalogue.properties_of(node)
    absent = {Type.BOOLEAN: "false", Type.STRINGS: "[]"}

    def value(name: str) -> str:
        kind = declared[name].type
        if kind is Type.DATETIME:
            return f"n.{name}.epochSeconds"
        return f"coalesce(n.{name}, {absent[kind]})" if kind in absent else f"n.{name}"

    entries = (f"{f.name}: {computed.get(f.name) or value(f.name)}" for f in fields(record))
    return "{" + ", ".join(entries) + "}"


PAGE_FIELDS = projection(Page, PAGE)
REVISION_FIELDS = projection(
    Revision,
    REVISION,
    page_id="[(n)-[:OF]->(its_page) | its_page.id][0]",
    author_key="[(n)<-[:WROTE]-(its_author) | its_author.key][0]",
)
AUTHOR_FIELDS = projection(
    Author,
    AUTHOR,
    revision_count="COUNT { (n)-[:WROTE]->() }",
    main_key="coalesce([(n)-[:SAME_AS]->(its_main) | its_main.key][0], n.key)",
)
CATEGORY_FIELDS = "{name: n.name}"
PHRASE_FIELDS = projection(
    Phrase,
    PHRASE,
    origin_id="[(n)<-[:INTRODUCED]-(its_origin) | its_origin.id][0]",
    remover_id="[(n)<-[:REMOVED]-(its_remover) | its_remover.id][0]",
)
