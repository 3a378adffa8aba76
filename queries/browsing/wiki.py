"""The wiki as a whole."""

from dataclasses import dataclass

from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from graphmodel.reputation.stars import StarScale
from graphmodel.wiki import NO_WIKI, Wiki
from queries.records import Timestamp

_WIKI = """
MATCH (wiki:Wiki) WHERE wiki.format_version IS NOT NULL
RETURN wiki {.*, scored_at: wiki.scored_at.epochSeconds} AS wiki
"""

_NEWEST = """
MATCH (revision:Revision) WHERE revision.timestamp IS NOT NULL
RETURN revision.timestamp.epochSeconds AS newest ORDER BY revision.timestamp DESC LIMIT 1
"""

_SIZE = """
RETURN COUNT { (:Page) } AS pages, COUNT { (:Revision) } AS revisions,
  COUNT { (:Author) } AS authors, COUNT { (:Category) } AS categories
"""


@dataclass(frozen=True)
class ScoredWiki:
    wiki: Wiki
    scored_at: Timestamp | None
    survival_k: int | None
    page_scale: StarScale
    word_scale: StarScale


@dataclass(frozen=True, slots=True)
class WikiSize:
    pages: int
    revisions: int
    authors: int
    categories: int


def read_wiki(graph: Graph) -> ScoredWiki:
    rows = graph.read(_WIKI)
    if not rows:
        raise NotFoundError(NO_WIKI)
    stored = rows[0]["wiki"]
    return ScoredWiki(
        Wiki.from_properties(stored),
        stored["scored_at"],
        stored.get("survival_k"),
        StarScale(tuple(stored.get("page_star_scale", ()))),
        StarScale(tuple(stored.get("word_star_scale", ()))),
    )


def wiki_size(graph: Graph) -> WikiSize:
    return WikiSize(**graph.read(_SIZE)[0])


def newest_time(graph: Graph) -> Timestamp:
    """Of any revision. "Recent" and "stale" count back from this, not from today."""
    return Timestamp(next((row["newest"] for row in graph.read(_NEWEST)), 0))
