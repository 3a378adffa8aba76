"""Who to ask about a subject: the authors of the pages and sections that match some keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphmodel.choices import Method
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, LimitError
from graphmodel.search.passages import Passages, plain
from graphmodel.search.relevance import (
    CATEGORY_DEPTH,
    MOST_COUNTED,
    Match,
    Name,
    Query,
    Relevance,
    Section,
)
from graphmodel.search.sections import SectionAuthors
from graphmodel.search.terms import keyword_terms, terms_of_each
from graphmodel.times import DAY
from queries.attribution.words import Attribution
from queries.browsing.wiki import read_wiki
from queries.texts import texts_of

MOST_EXPERTS = 100
MOST_EVIDENCE = 20
PAGES_EACH_WAY = 100
"""The best by text, the best by title or redirect, and the longest of the best categories."""
_CATEGORIES = 20
_PAGES_OF_CATEGORIES = 5_000

# Terms have only letters, marks, digits and spaces, so nothing between the quotes is syntax.
_RARITY = """
RETURN COUNT { (:Page) } AS pages, [term IN $terms | COUNT {
  CALL db.index.fulltext.queryNodes('page_terms', '"' + term + '"', {limit: $most}) YIELD node
  RETURN node
}] AS pages_with
"""

_IN_SCOPE = "page.namespace IN $namespaces AND page.redirect IS NULL AND page.words > 0"

_MATCHES = f"""
CALL () {{
  CALL db.index.fulltext.queryNodes('page_terms', $any_term) YIELD node AS page
  WHERE {_IN_SCOPE}
  RETURN page, null AS name LIMIT $limit
UNION ALL
  CALL db.index.fulltext.queryNodes('page_terms', 'title_terms:(' + $any_term + ')') YIELD node
  OPTIONAL MATCH (node)-[:REDIRECTS_TO]->(target)
  WITH node, coalesce(target, node) AS page WHERE {_IN_SCOPE}
  RETURN page, CASE WHEN node <> page THEN ['redirect', node.title_terms, 0] END AS name
  LIMIT $limit
UNION ALL
  CALL db.index.fulltext.queryNodes('category_terms', $any_term, {{limit: {_CATEGORIES}}})
  YIELD node, score
  CALL (node) {{
    MATCH (node)<-[links:IN_CATEGORY*1..{CATEGORY_DEPTH + 1}]-(page:Page)
    RETURN page, size(links) - 1 AS depth LIMIT {_PAGES_OF_CATEGORIES}
  }}
  WITH * WHERE {_IN_SCOPE}
  WITH page, collect(DISTINCT ['category', node.terms, depth]) AS names,
    max(score / (1 + depth)) * sqrt(page.words) AS promise
  ORDER BY promise DESC, page.id LIMIT $limit
  UNWIND names AS name
  RETURN page, name
}}
WITH page, collect(name) AS names
RETURN collect([
  page.id, page.readable_revision, page.words, names + [['title', page.title_terms, 0]],
  [line IN split(page.text_terms, '\\n') |
    [term IN $terms | size(split(' ' + line + ' ', ' ' + term + ' ')) - 1]],
  page.headings,
  coalesce(page.section_authors, [(page)<-[hers:AUTHORED]-(author) | [0, author.key, hers.words]])
]) AS pages
"""

_PEOPLE = """
CALL () {
  OPTIONAL MATCH (latest:Author) WHERE latest.last_active IS NOT NULL
  RETURN latest.last_active.epochSeconds AS now ORDER BY latest.last_active DESC LIMIT 1
}
UNWIND $keys AS key
MATCH (account:Author {key: key})
WITH now, account, coalesce([(account)-[:SAME_AS]->(main) | main][0], account) AS person
WHERE ($active_seconds IS NULL OR person.last_active.epochSeconds >= now - $active_seconds)
  AND ($everyone OR NOT (person.kind IN ['ip', 'temporary']
    OR coalesce(account.bot OR person.bot OR person.left, false)))
RETURN collect([account.key, person.key]) AS people
"""


@dataclass(frozen=True)
class Scope:
    namespaces: Sequence[int] | None = None
    """By default, the content ones."""
    everyone: bool = False
    """Whether to list bots, addresses and those who have left."""
    active_days: int | None = None


@dataclass(frozen=True, eq=False)
class Evidence:
    """One person's part in one matching page."""

    page_id: int
    revision_id: int
    query: Query
    relevance: Relevance
    headings: list[str]
    """Of the sections that match; empty for the whole page."""
    accounts: Mapping[int, int]
    """The words of each of her accounts, in what matches."""

    @property
    def words(self) -> int:
        return sum(self.accounts.values())

    @property
    def share(self) -> float:
        return self.words / self.relevance.words

    @property
    def score(self) -> float:
        return self.relevance.credit(self.words)


@dataclass(frozen=True, slots=True)
class Expert:
    author_key: int
    score: float
    pages: list[Evidence]
    """The strongest first."""

    @property
    def page_count(self) -> int:
        return len(self.pages)

    def evidence(self, first: int) -> list[Evidence]:
        if not 0 <= first <= MOST_EVIDENCE:
            raise LimitError(f"Ask for 0 to {MOST_EVIDENCE} pages of evidence.")
        return self.pages[:first]


@dataclass(frozen=True, slots=True)
class _MatchingPage:
    id: int
    revision_id: int
    relevance: Relevance
    headings: list[str]
    authors: Counter[int]


def find_experts(graph: Graph, keywords: str, scope: Scope, first: int) -> list[Expert]:
    """The best first."""
    if not 0 <= first <= MOST_EXPERTS:
        raise LimitError(f"Ask for 0 to {MOST_EXPERTS} experts.")
    if scope.active_days is not None and scope.active_days < 0:
        raise InputError("The days of recent activity cannot be negative. Give 0 or more.")
    wiki = read_wiki(graph).wiki
    terms = keyword_terms(keywords, wiki.site.language)
    query = Query(terms, **graph.read(_RARITY, terms=terms, most=MOST_COUNTED)[0])
    [row] = graph.read(
        _MATCHES,
        terms=terms,
        any_term=" ".join(f'"{term}"' for term in terms),
        namespaces=list(scope.namespaces or wiki.settings.namespaces),
        limit=PAGES_EACH_WAY,
    )
    pages = list(_matching(row["pages"], query, wiki.site.language))
    [row] = graph.read(
        _PEOPLE,
        keys=list({key for page in pages for key in page.authors}),
        everyone=scope.everyone,
        active_seconds=None if scope.active_days is None else scope.active_days * DAY,
    )
    return _ranked(pages, dict(row["people"]), query)[:first]


def quotations_of(graph: Graph, evidence: Sequence[Evidence]) -> dict[Evidence, str | None]:
    """For each, something that she wrote in what matches."""
    language = read_wiki(graph).wiki.site.language
    texts = texts_of(graph, list({each.revision_id for each in evidence}))
    readers = {
        revision: (Passages(text.words, language), Attribution(text, Method.TRACKED).author_keys)
        for revision, text in texts.items()
    }
    found = {}
    for each in evidence:
        if each.revision_id in readers:
            passages, authors = readers[each.revision_id]
            hers = np.isin(authors, list(each.accounts))
            found[each] = passages.best(hers, each.query, each.relevance.sections)
    return found


def _matching(rows: list[list[Any]], query: Query, language: str | None) -> Iterator[_MatchingPage]:
    distinct = list({heading for *_, headings, _ in rows for heading in headings or [""]})
    heading_terms = dict(zip(distinct, terms_of_each(distinct, language), strict=True))
    for page, revision, words, names, mentions, headings, authors in rows:
        amounts = SectionAuthors.from_bytes(authors).rows() if headings else authors
        sizes = Counter[int]() if headings else Counter({0: words})
        for section, _, amount in amounts if headings else ():
            sizes[section] += amount
        sections = [
            Section(number, heading_terms[heading], sizes[number], counts)
            for number, (heading, counts) in enumerate(zip(headings or [""], mentions, strict=True))
            if any(counts)
        ]
        named = [
            Name(Match(match), terms, depth)
            for match, spellings, depth in names
            for terms in spellings.splitlines()
        ]
        if relevance := query.relevance(named, words, sections):
            matching, hers = relevance.sections, Counter[int]()
            for section, author, amount in amounts:
                if matching is None or section in matching:
                    hers[author] += amount
            shown = (
                [plain(headings[number]) for number in matching] if headings and matching else []
            )
            yield _MatchingPage(page, revision, relevance, shown, hers)


def _ranked(pages: list[_MatchingPage], people: Mapping[int, int], query: Query) -> list[Expert]:
    """`people` has the main account of each account that may be listed."""
    evidence = defaultdict(list)
    for page in sorted(pages, key=lambda page: page.id):
        accounts = defaultdict[int, dict[int, int]](dict)
        for key in page.authors.keys() & people.keys():
            accounts[people[key]][key] = page.authors[key]
        for person, hers in accounts.items():
            if page.relevance.is_evidence(sum(hers.values())):
                evidence[person].append(
                    Evidence(page.id, page.revision_id, query, page.relevance, page.headings, hers)
                )
    experts = [
        Expert(person, sum(e.score for e in hers), sorted(hers, key=lambda e: -e.score))
        for person, hers in evidence.items()
    ]
    return sorted(experts, key=lambda expert: (-expert.score, expert.author_key))
