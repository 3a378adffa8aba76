"""The stored scores of pages, people and the wiki."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graphmodel.arrays import with_nulls
from graphmodel.database.connection import Graph
from graphmodel.quwi.scores import Rated
from graphmodel.schema.pages import AUTHOR, PAGE
from queries.quwi.journals import IS_SCORED
from queries.records import projection


@dataclass(frozen=True, slots=True)
class PageQuwi:
    id: int
    readable_revision: int
    score: float | None
    support: float | None
    readers: int
    main_author_share: float | None
    revert_share: float
    disputes: int


@dataclass(frozen=True, slots=True)
class PersonScores:
    key: int
    author_score: float | None
    author_steadiness: float
    reader_score: float | None
    reader_steadiness: float


_PAGES = f"""
UNWIND $ids AS id
MATCH (page:Page {{id: id}}) WHERE {IS_SCORED} AND page.readers IS NOT NULL
WITH page AS n
RETURN collect({projection(PageQuwi, PAGE, score="n.quwi_score", support="n.quwi_support")}) AS all
"""

_PERSON_FIELDS = projection(
    PersonScores,
    AUTHOR,
    author_steadiness="coalesce(n.author_steadiness, 0.0)",
    reader_steadiness="coalesce(n.reader_steadiness, 0.0)",
)
_PEOPLE = f"""
UNWIND $keys AS key
MATCH (n:Author {{key: key}})
RETURN collect({_PERSON_FIELDS}) AS all
"""

_WIKI = "MATCH (wiki:Wiki) WHERE wiki.format_version IS NOT NULL RETURN wiki.quwi_score AS score"


def scores_of_pages(graph: Graph, ids: Sequence[int]) -> dict[int, PageQuwi]:
    """Pages that are not content, or have changed since the last scoring, are left out."""
    return {each["id"]: PageQuwi(**each) for each in graph.read(_PAGES, ids=ids)[0]["all"]}


def scores_of_people(graph: Graph, keys: Sequence[int]) -> dict[int, PersonScores]:
    """By the key of each person's main account, as are all questions about people here."""
    return {each["key"]: PersonScores(**each) for each in graph.read(_PEOPLE, keys=keys)[0]["all"]}


def wiki_score(graph: Graph) -> float | None:
    return next((row["score"] for row in graph.read(_WIKI)), None)


def person_rows(keys: Iterable[int], as_author: Rated, as_reader: Rated) -> list[PersonScores]:
    return list(
        map(
            PersonScores,
            keys,
            with_nulls(as_author.scores),
            as_author.steadiness.tolist(),
            with_nulls(as_reader.scores),
            as_reader.steadiness.tolist(),
        )
    )
