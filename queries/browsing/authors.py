"""Authors: by key, by name, and in lists."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from graphmodel.choices import AuthorKind, AuthorOrder
from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from graphmodel.reputation.people import normal_name
from queries.listing import Listing, ListQuery, Window
from queries.records import AUTHOR_FIELDS, Author, Period

_BY_KEY = f"""
UNWIND $keys AS key
MATCH (n:Author {{key: key}})
RETURN collect({AUTHOR_FIELDS}) AS authors
"""

# An account comes last, and so outranks an imported author of the same name.
_BY_NAME = f"""
UNWIND $names AS name
MATCH (n:Author {{name: name}})
WITH n ORDER BY n.key
RETURN collect({AUTHOR_FIELDS}) AS authors
"""

_NAMES = """
UNWIND $keys AS key
MATCH (author:Author {key: key})
RETURN collect([key, author.name]) AS names
"""

_OTHER_ACCOUNTS = f"""
UNWIND $keys AS key
MATCH (:Author {{key: key}})<-[:SAME_AS]-(n)
WITH key, n ORDER BY n.name
RETURN key, collect({AUTHOR_FIELDS}) AS authors
"""

_PEOPLE = ListQuery(
    """
    WITH COLLECT { MATCH (other)-[:SAME_AS]->() RETURN other } AS others, COLLECT {
      MATCH (other)-[:SAME_AS]->(main) WHERE toLower(other.name) CONTAINS toLower($search)
      RETURN main
    } AS known_otherwise
    MATCH (n:Author)
    WHERE ($kinds IS NULL OR CASE WHEN n.bot THEN 'bot' ELSE n.kind END IN $kinds)
      AND ($active_since IS NULL OR n.last_active.epochSeconds >= $active_since)
      AND NOT n IN others
      AND ($search IS NULL OR toLower(n.name) CONTAINS toLower($search) OR n IN known_otherwise)
    """,
    AUTHOR_FIELDS,
    Author,
    "n.key",
)

_HER_CONTENT_REVISIONS = """
MATCH (wiki:Wiki), (n)<-[:SAME_AS*0..1]-()-[:WROTE]->(revision)-[:OF]->(page)
WHERE page.namespace IN wiki.content_namespaces AND page.redirect IS NULL
  AND ($since IS NULL OR revision.timestamp.epochSeconds >= $since)
  AND ($until IS NULL OR revision.timestamp.epochSeconds < $until)
"""
WORDS_ADDED, PHRASES_ADDED = (
    f"reduce(total = 0, part IN COLLECT {{ {_HER_CONTENT_REVISIONS} {parts} }} | total + part)"
    for parts in (
        "RETURN coalesce(revision.words_added, 0)",
        "MATCH (revision)-[:INTRODUCED]->(phrase) RETURN phrase.size",
    )
)


_RANKS = {
    AuthorOrder.NAME: "n.name",
    AuthorOrder.WORDS: "coalesce(n.words, 0)",
    AuthorOrder.PHRASES: "coalesce(n.phrases, 0)",
    AuthorOrder.WORDS_ADDED: WORDS_ADDED,
    AuthorOrder.EDIT_SURVIVAL_RATE: "coalesce(n.edit_survival_rate, -1)",
    AuthorOrder.READERSHIP: "coalesce(n.readership, -1)",
    AuthorOrder.LAST_ACTIVE: "coalesce(n.last_active.epochSeconds, 0)",
}


@dataclass(frozen=True)
class AuthorFilter:
    search: str | None = None
    kinds: Sequence[AuthorKind] | None = None
    active_since: int | None = None


def authors_by_key(graph: Graph, keys: Sequence[int]) -> dict[int, Author]:
    return {each["key"]: Author(**each) for each in graph.read(_BY_KEY, keys=keys)[0]["authors"]}


def authors_by_name(graph: Graph, names: Sequence[str]) -> dict[str, Author]:
    """Names may be as people type them."""
    [row] = graph.read(_BY_NAME, names=list({*names, *map(normal_name, names)}))
    found = {each["name"]: Author(**each) for each in row["authors"]}
    typed = ((name, found.get(name) or found.get(normal_name(name))) for name in names)
    return {name: author for name, author in typed if author}


def author_named(graph: Graph, name: str) -> Author:
    if author := authors_by_name(graph, [name]).get(name):
        return author
    raise NotFoundError(f"There is no author “{name}”. Try `phrasegraph authors --search`.")


def names_of(graph: Graph, keys: Collection[int]) -> dict[int, str]:
    return dict(graph.read(_NAMES, keys=list(keys))[0]["names"])


def other_accounts(graph: Graph, keys: Sequence[int]) -> Mapping[int, list[Author]]:
    rows = graph.read(_OTHER_ACCOUNTS, keys=keys)
    return {row["key"]: [Author(**each) for each in row["authors"]] for row in rows}


def list_authors(
    graph: Graph, window: Window, order: AuthorOrder, only: AuthorFilter, period: Period
) -> Listing[Author]:
    """One for each person. `period` is that of `WORDS_ADDED`."""
    kinds = None if only.kinds is None else [kind.value for kind in only.kinds]
    filters: dict[str, Any] = {**asdict(only), **asdict(period), "kinds": kinds}
    return _PEOPLE.window(graph, window, _RANKS[order], **filters)
