"""The graph as flat tables, a few pages at a time, so that memory does not grow with the wiki."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.choices import ExportTable, Method
from graphmodel.database.connection import Graph
from graphmodel.quwi.judgments import goodness_of, judgments_in, spans_of
from graphmodel.quwi.scores import tally_of
from graphmodel.schema import catalogue
from graphmodel.schema.declaration import Node, Type
from graphmodel.schema.pages import AUTHOR, PAGE, PHRASE, REVISION
from queries.attribution.words import Attribution
from queries.browsing.authors import names_of
from queries.browsing.pages import pages_by_id
from queries.quwi.journals import journals_of
from queries.texts import texts_of

Batch = Sequence[Sequence[Any]]
"""A list for each column."""

_PAGES_AT_ONCE = 200
_AUTHORS_AT_ONCE = 10_000
_JUDGMENTS_AT_ONCE = 250_000
_LEAST_KEY = -(2**63)

_NEXT_PAGES = """
MATCH (page:Page) WHERE page.id > $after
WITH page.id AS id ORDER BY id LIMIT $limit
RETURN collect(id) AS keys
"""

_NEXT_AUTHORS = """
MATCH (author:Author) WHERE author.key > $after
WITH author.key AS key ORDER BY key LIMIT $limit
RETURN collect(key) AS keys
"""

_AUTHORS_OF_PAGE = """
MATCH (:Page {id: $page})<-[:OF]-()<-[:WROTE]-(author)
WITH DISTINCT author.key AS key ORDER BY key
RETURN collect(key) AS keys
"""

_EACH_PAGE = "UNWIND $keys AS key MATCH (page:Page {id: key})"

_PAGE = {"page_id": (Type.INTEGER, "page.id"), "title": (Type.STRING, "page.title")}
_AUTHOR = {"author_key": (Type.INTEGER, "author.key"), "author": (Type.STRING, "author.name")}


@dataclass(frozen=True)
class Export:
    columns: Mapping[str, Type]
    """A datetime is in seconds since 1970."""
    rows_of: Callable[[Graph, list[int]], Iterator[Batch]]
    """From the keys of some pages or, if `by_author`, of some authors."""
    by_author: bool = False

    def batches(self, graph: Graph, page: int | None) -> Iterator[Batch]:
        """Of one page, or of the whole wiki."""
        for keys in self._keys(graph, page):
            yield from self.rows_of(graph, keys)

    def _keys(self, graph: Graph, page: int | None) -> Iterator[list[int]]:
        if page is not None:
            yield graph.read(_AUTHORS_OF_PAGE, page=page)[0]["keys"] if self.by_author else [page]
            return
        query = _NEXT_AUTHORS if self.by_author else _NEXT_PAGES
        keys, limit = [_LEAST_KEY], _AUTHORS_AT_ONCE if self.by_author else _PAGES_AT_ONCE
        while keys := graph.read(query, after=keys[-1], limit=limit)[0]["keys"]:
            yield keys


def _of_nodes(node: Node, match: str, **linked: tuple[Type, str]) -> Export:
    """A row for each `n`, with every property that the schema declares and is not internal."""
    columns = {}
    for name, declared in catalogue.properties_of(node).items():
        if not declared.internal:
            forms = {Type.DATETIME: "n.{}.epochSeconds", Type.BOOLEAN: "coalesce(n.{}, false)"}
            columns[name] = declared.type, forms.get(declared.type, "n.{}").format(name)
    columns |= linked
    query = f"{match} RETURN collect([{', '.join(cell for _, cell in columns.values())}]) AS rows"

    def rows_of(graph: Graph, keys: list[int]) -> Iterator[Batch]:
        if rows := graph.read(query, keys=keys)[0]["rows"]:
            yield list(zip(*rows, strict=True))

    return Export({name: kind for name, (kind, _) in columns.items()}, rows_of, node is AUTHOR)


def _words(graph: Graph, keys: list[int]) -> Iterator[Batch]:
    pages = [(page.title, page.readable_revision) for page in pages_by_id(graph, keys).values()]
    texts = texts_of(graph, [revision for _, revision in pages if revision])
    everyone = {key for t in texts.values() for key in t.ledger.revisions["author"].tolist()}
    names = names_of(graph, everyone)
    for title, revision in pages:
        if revision and (text := texts.pop(revision, None)):
            tracked, by_phrase = (Attribution(text, method) for method in Method)
            count = len(text.words)
            yield [
                *([value] * count for value in (text.page_id, title, revision)),
                *(range(count), tracked.starts, tracked.words, tracked.origins, tracked.written_at),
                *_people(tracked.author_keys, names),
                by_phrase.origins,
                *_people(by_phrase.author_keys, names),
            ]


def _judgments(graph: Graph, keys: list[int]) -> Iterator[Batch]:
    journals, pages = journals_of(graph, keys), pages_by_id(graph, keys)
    everyone = {key for j in journals.values() for key in j.activity.edits["person"].tolist()}
    names = names_of(graph, everyone)
    for page in sorted(journals.keys() & pages.keys()):
        journal = journals[page]
        activity, tally = journal.activity, tally_of(journal)
        readings = tally.spans.readings
        step = max(_JUDGMENTS_AT_ONCE // max(len(activity.contributions), 1), 1)
        for start in range(0, len(readings), step):
            made = judgments_in(journal, spans_of(activity, readings[start : start + step]))
            edits, judged = activity.edits[made.edits], activity.contributions[made.contributions]
            yield [
                edits["page"].tolist(),
                [pages[page].title] * len(made),
                *_people(edits["person"], names),
                *(edits["revision"].tolist(), edits["time"].tolist()),
                activity.contribution_ids()[made.contributions].tolist(),
                *_people(activity.edits["person"][judged["edit"]], names),
                *(made.values.tolist(), made.weights.tolist()),
                goodness_of(made.values, tally.rated.scores[made.contributions]).tolist(),
                journal.standings["reader_score"][made.edits].tolist(),
                np.logical_not(made.changed).tolist(),
            ]


def _people(keys: Ints, names: Mapping[int, str]) -> Batch:
    """Keys and names, with neither for a hidden or unknown contributor."""
    each = keys.tolist()
    return [[key or None for key in each], list(map(names.get, each))]


EXPORTS = {
    ExportTable.WORDS: Export(
        {
            "page_id": Type.INTEGER,
            "title": Type.STRING,
            "revision_id": Type.INTEGER,
            "index": Type.INTEGER,
            "start": Type.INTEGER,
            "word": Type.STRING,
            "origin_id": Type.INTEGER,
            "written_at": Type.DATETIME,
            "author_key": Type.INTEGER,
            "author": Type.STRING,
            "phrase_origin_id": Type.INTEGER,
            "phrase_author_key": Type.INTEGER,
            "phrase_author": Type.STRING,
        },
        _words,
    ),
    ExportTable.PHRASES: _of_nodes(
        PHRASE,
        f"""{_EACH_PAGE}<-[:OF]-(origin)-[:INTRODUCED]->(n)
        OPTIONAL MATCH (origin)<-[:WROTE]-(author)
        WITH * ORDER BY page.id, n.offset""",
        **_PAGE,
        origin_id=(Type.INTEGER, "origin.id"),
        **_AUTHOR,
        remover_id=(Type.INTEGER, "[(n)<-[:REMOVED]-(remover) | remover.id][0]"),
    ),
    ExportTable.REVISIONS: _of_nodes(
        REVISION,
        f"""{_EACH_PAGE}<-[:OF]-(n)
        OPTIONAL MATCH (n)<-[:WROTE]-(author)
        WITH * ORDER BY page.id, n.position""",
        **_PAGE,
        **_AUTHOR,
        reverted=(Type.BOOLEAN, "EXISTS { (n)<-[:REVERTED]-() }"),
    ),
    ExportTable.AUTHORS: _of_nodes(
        AUTHOR,
        "UNWIND $keys AS key MATCH (n:Author {key: key})",
        main_key=(Type.INTEGER, "coalesce([(n)-[:SAME_AS]->(main) | main.key][0], n.key)"),
    ),
    ExportTable.PAGES: _of_nodes(
        PAGE,
        "UNWIND $keys AS key MATCH (n:Page {id: key})",
        categories=(
            Type.STRINGS,
            "COLLECT { MATCH (n)-[:IN_CATEGORY]->(it) RETURN it.name ORDER BY it.name }",
        ),
    ),
    ExportTable.JUDGMENTS: Export(
        {
            "page_id": Type.INTEGER,
            "title": Type.STRING,
            "reader_key": Type.INTEGER,
            "reader": Type.STRING,
            "revision_id": Type.INTEGER,
            "timestamp": Type.DATETIME,
            "contribution_id": Type.INTEGER,
            "author_key": Type.INTEGER,
            "author": Type.STRING,
            "value": Type.FLOAT,
            "weight": Type.FLOAT,
            "goodness": Type.FLOAT,
            "reader_score": Type.FLOAT,
            "implied": Type.BOOLEAN,
        },
        _judgments,
    ),
}
