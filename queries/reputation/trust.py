"""Imputed quality: the trust that a text's words inherit from their authors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphmodel.arrays import Floats, Ints, numbers_in, with_nulls
from graphmodel.choices import Level, Method
from graphmodel.database.connection import Graph
from graphmodel.ledgers.edits import edits_of
from graphmodel.reputation.ages import word_ages
from graphmodel.reputation.expectancy import fit_weibulls, life_expectancies
from graphmodel.reputation.people import joined_keys
from graphmodel.reputation.quality import impute_quality
from graphmodel.reputation.stars import StarScale
from queries.browsing.wiki import ScoredWiki, read_wiki
from queries.passages import Passage, passages_of
from queries.reputation.authors import life_tables
from queries.texts import RevisionText

_PEOPLE = """
UNWIND $keys AS key
MATCH (account:Author {key: key})
WITH key, coalesce([(account)-[:SAME_AS]->(main) | main][0], account) AS person
RETURN collect([key, person.key, person.edit_survival_rate, person.bot]) AS people
"""

_PAGE_QUALITIES = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) WHERE page.quality_coverage IS NOT NULL
RETURN id, page.quality AS score, page.quality_stars AS stars, page.quality_coverage AS coverage
"""


@dataclass(frozen=True, slots=True)
class Quality:
    score: float | None
    stars: int | None
    coverage: float


@dataclass(frozen=True, slots=True)
class RatedPassage:
    passage: Passage
    quality: Quality


@dataclass(frozen=True, slots=True)
class People:
    """The editors of some pages, as scoring saw them."""

    main_keys: dict[int, int]
    rates: dict[int, float]
    uncounted: list[int]
    """Those whose edits do not age text."""


@dataclass(frozen=True, eq=False)
class Trust:
    """The lists have an entry for each word."""

    source: RevisionText
    people: People
    wiki: ScoredWiki

    @property
    def scores(self) -> list[float | None]:
        return with_nulls(self._rates)

    @property
    def stars(self) -> list[int | None]:
        return with_nulls(self.wiki.word_scale.stars(self._rates), int)

    @cached_property
    def ages(self) -> list[int]:
        source, edits = self.source, edits_of(self.source.ledger, self._editors)
        counted = np.isin(edits.people, self.people.uncounted, invert=True)
        ages = word_ages(source.ledger.words, edits, counted, source.position, source.identities)
        return [*ages.tolist()]

    @property
    def quality(self) -> Quality:
        return self._qualities(np.array([len(self._rates)]), self.wiki.page_scale)[0]

    def parts(self, level: Level) -> list[RatedPassage]:
        passages = passages_of(self.source, level)
        sizes = np.array([passage.word_count for passage in passages], np.int64)
        scale = self.wiki.page_scale if level is Level.PAGE else self.wiki.word_scale
        return list(map(RatedPassage, passages, self._qualities(sizes, scale)))

    @cached_property
    def writers(self) -> Ints:
        return self._editors[self.source.origins(Method.TRACKED)]

    @cached_property
    def _editors(self) -> Ints:
        return joined_keys(self.source.ledger.revisions["author"], self.people.main_keys)

    @cached_property
    def _rates(self) -> Floats:
        keys, which = np.unique(self.writers, return_inverse=True)
        return np.array([self.people.rates.get(key) for key in keys.tolist()], np.float64)[which]

    def _qualities(self, sizes: Ints, scale: StarScale) -> list[Quality]:
        texts = np.repeat(np.arange(len(sizes)), sizes)
        found = impute_quality(self._rates, np.ones_like(texts), texts, len(sizes))
        stars = with_nulls(scale.stars(found.starred_scores), int)
        return list(map(Quality, with_nulls(found.scores), stars, found.coverage.tolist()))


def trust_of(graph: Graph, sources: Sequence[RevisionText]) -> dict[RevisionText, Trust]:
    wiki = read_wiki(graph)
    keys = set().union(*(source.ledger.revisions["author"].tolist() for source in sources))
    rows = graph.read(_PEOPLE, keys=list(keys))[0]["people"]
    people = People(
        {key: main for key, main, _, _ in rows},
        {main: rate for _, main, rate, _ in rows},
        [main for _, main, _, bot in rows if bot and not wiki.wiki.settings.count_bots],
    )
    return {source: Trust(source, people, wiki) for source in sources}


def word_life_expectancies(
    graph: Graph, trusts: Sequence[Trust]
) -> dict[Trust, list[float | None]]:
    """The further edits that each word can expect to last, from its author's curve and its age."""
    keys, tables = life_tables(graph, list(set().union(*(t.writers.tolist() for t in trusts))))
    models, expected = fit_weibulls(tables), {}
    for trust in trusts:
        authors = numbers_in(np.array(keys, np.int64), trust.writers)
        known, lives = authors < len(keys), np.full(len(authors), np.nan)
        # Words come in long stretches of one author and age.
        pairs = np.column_stack((authors, np.array(trust.ages, np.int64)))[known]
        distinct, which = np.unique(pairs, axis=0, return_inverse=True)
        lives[known] = life_expectancies(tables, models, *distinct.T)[which]
        expected[trust] = with_nulls(lives)
    return expected


def page_qualities(graph: Graph, pages: Sequence[int]) -> dict[int, Quality]:
    """As the last scoring found them, for content pages."""
    return {row.pop("id"): Quality(**row) for row in graph.read(_PAGE_QUALITIES, pages=pages)}
