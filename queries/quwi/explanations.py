"""Why a page, an author or a reader has its score: a weighted mean's terms, heaviest first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from graphmodel.database.connection import Graph
from queries.listing import Listing, ListQuery, Window
from queries.quwi.contributions import OF_PAGE, OF_PERSON
from queries.quwi.journals import unless_stale


@dataclass(frozen=True, slots=True)
class Term:
    weight: float
    """The weights of a score's terms add up to 1."""
    value: float
    page_id: int
    contribution_id: int | None = None

    @property
    def amount(self) -> float:
        return self.weight * self.value


_CHARACTERS = """
CALL (parent) {
  MATCH (:Page {id: parent})<-[:OF]-()-[:MADE]->(text {deletion: false})
  RETURN toFloat(sum(text.surviving)) AS characters
}
"""
_OF_PAGE = ListQuery(
    f"{_CHARACTERS} {OF_PAGE} WHERE NOT n.deletion AND n.surviving > 0",
    """{weight: n.surviving / characters, value: n.word_score, page_id: parent,
      contribution_id: n.id}""",
    Term,
    "n.id",
)

_OF_AUTHOR = ListQuery(
    f"{OF_PERSON} WHERE n.score IS NOT NULL",
    """{weight: n.steadiness * n.size / person.author_steadiness, value: n.score,
      page_id: [(revision)-[:OF]->(page) | page.id][0], contribution_id: n.id}""",
    Term,
    "n.id",
)

_OF_READER = ListQuery(
    "MATCH (person:Author {key: parent})-[n:READ]->(page) WHERE n.goodness IS NOT NULL",
    "{weight: n.steadiness / person.reader_steadiness, value: n.goodness, page_id: page.id}",
    Term,
    "page.id",
)


def page_terms(graph: Graph, pages: Sequence[int], window: Window) -> Mapping[int, Listing[Term]]:
    """One for each contribution that has words on the page: their share, and their score."""
    return _OF_PAGE.windows(graph, pages, replace(window, descending=True), "n.surviving")


def author_terms(graph: Graph, keys: Sequence[int], window: Window) -> Mapping[int, Listing[Term]]:
    """One for each contribution of hers that has been judged."""
    return _across_pages(_OF_AUTHOR, graph, keys, window, "n.steadiness * n.size")


def reader_terms(graph: Graph, keys: Sequence[int], window: Window) -> Mapping[int, Listing[Term]]:
    """One for each page where she judged anything, with the mean goodness of those judgments."""
    return _across_pages(_OF_READER, graph, keys, window, "n.steadiness")


def _across_pages(
    terms: ListQuery[Term], graph: Graph, keys: Sequence[int], window: Window, rank: str
) -> Mapping[int, Listing[Term]]:
    heaviest_first = replace(window, descending=True)
    return unless_stale(graph, lambda: terms.windows(graph, keys, heaviest_first, rank)) or {}
