"""Authors' reputations: as scored, over a period, and as survival curves."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from graphmodel.arrays import numbers_in, with_nulls
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.ledgers.ledger import Ledger
from graphmodel.reputation.expectancy import fit_weibulls, life_expectancies
from graphmodel.reputation.people import joined_keys
from graphmodel.reputation.readership import readership_of
from graphmodel.reputation.survival import LifeTables
from graphmodel.reputation.views import VIEWS, unpack_views, views_by_revision
from graphmodel.schema.pages import AUTHOR
from queries.browsing.authors import PHRASES_ADDED, WORDS_ADDED
from queries.records import Period, projection


@dataclass(frozen=True, slots=True)
class Reputation:
    key: int
    words: int
    phrases: int
    quantity_stars: int | None
    readership: float | None
    readership_stars: int | None
    edit_survival_rate: float | None
    quality_stars: int | None


@dataclass(frozen=True, slots=True)
class Added:
    words: int
    phrases: int


@dataclass(frozen=True, slots=True)
class Survival:
    """A Kaplan-Meier curve, as lists with an entry for each step, and the model of its tail."""

    ages: list[int]
    survival: list[float]
    lower: list[float]
    upper: list[float]
    at_risk: list[int]
    weibull_scale: float | None
    weibull_shape: float | None


_FIELDS = projection(
    Reputation, AUTHOR, words="coalesce(n.words, 0)", phrases="coalesce(n.phrases, 0)"
)
_REPUTATIONS = f"""
UNWIND $keys AS key
MATCH (n:Author {{key: key}})
RETURN collect({_FIELDS}) AS reputations
"""

_LIFE_TABLES = """
UNWIND $keys AS key
MATCH (n:Author {key: key}) WHERE size(n.phrase_ages) > 0
RETURN collect(key) AS keys, collect(n.phrase_ages) AS ages, collect(n.phrases_died) AS died,
  collect(n.phrases_censored) AS censored, collect(n.later_edits) AS later_edits
"""

_ADDED = f"""
UNWIND $keys AS key
MATCH (n:Author {{key: key}})
RETURN key, {WORDS_ADDED} AS words, {PHRASES_ADDED} AS phrases
"""

_VIEWED_PAGES = """
MATCH (wiki:Wiki)
UNWIND $keys AS key
MATCH (n:Author {key: key})<-[:SAME_AS*0..1]-(account) WHERE n.readership IS NOT NULL
WITH wiki, collect(account) AS accounts, collect([account.key, key]) AS main_keys
CALL (wiki, accounts) {
  UNWIND accounts AS account
  MATCH (account)-[:WROTE]->()-[:OF]->(page)
  WITH DISTINCT wiki, page
  WHERE page.namespace IN wiki.content_namespaces AND page.redirect IS NULL
  MATCH (traffic:Traffic {page: page.id}), (page)-[:RECORDED_IN]->(ledger)
  WITH page, traffic, ledger ORDER BY page.id
  RETURN collect(ledger.data) AS ledgers, collect(traffic.data) AS views
}
RETURN main_keys, ledgers, views
"""


def reputations_of(graph: Graph, keys: Sequence[int]) -> dict[int, Reputation]:
    """By the key of each person's main account, as are all these."""
    [row] = graph.read(_REPUTATIONS, keys=keys)
    return {each["key"]: Reputation(**each) for each in row["reputations"]}


def life_tables(graph: Graph, keys: Sequence[int]) -> tuple[list[int], LifeTables]:
    """Those of these people who have written a phrase, and their tables."""
    [row] = graph.read(_LIFE_TABLES, keys=keys)
    return row.pop("keys"), LifeTables.of_lists(**row)


def survival_rates(graph: Graph, keys: Sequence[int], k: int) -> dict[int, float | None]:
    if k < 1:
        raise InputError("K is a number of edits. Give 1 or more.")
    people, tables = life_tables(graph, keys)
    return dict(zip(people, with_nulls(tables.survival_rates(k)), strict=True))


def phrase_life_expectancies(
    graph: Graph, keys: Sequence[int], age: int
) -> dict[int, float | None]:
    if age < 0:
        raise InputError("The age is a number of edits. Give 0 or more.")
    people, tables = life_tables(graph, keys)
    authors, ages = np.arange(len(people)), np.full(len(people), age)
    expected = life_expectancies(tables, fit_weibulls(tables), authors, ages)
    return dict(zip(people, with_nulls(expected), strict=True))


def survival_curves(graph: Graph, keys: Sequence[int]) -> dict[int, Survival]:
    from graphmodel.reputation.curves import fit_weibull, survival_curve  # slow to import

    people, tables = life_tables(graph, keys)
    curves = {}
    for number, key in enumerate(people):
        table = tables.only(number)
        curve, model = survival_curve(table), fit_weibull(table)
        lists = {name: column.tolist() for name, column in asdict(curve).items()}
        [scale], [shape] = with_nulls(model.scales), with_nulls(model.shapes)
        curves[key] = Survival(**lists, weibull_scale=scale, weibull_shape=shape)
    return curves


def added_in(graph: Graph, keys: Sequence[int], period: Period) -> dict[int, Added]:
    return {row.pop("key"): Added(**row) for row in graph.read(_ADDED, keys=keys, **asdict(period))}


def readership_in(graph: Graph, keys: Sequence[int], period: Period) -> dict[int, float]:
    """Nobody has any while no views are loaded."""
    rows = graph.read(_VIEWED_PAGES, keys=keys)
    if not rows:
        return {}
    main_keys = dict(rows[0]["main_keys"])
    people = np.array(sorted({*main_keys.values()}))
    ledger = Ledger.from_pages(rows[0]["ledgers"])
    views = np.concatenate([np.empty(0, VIEWS), *map(unpack_views, rows[0]["views"])])
    bounds = {name: time for name, time in asdict(period).items() if time is not None}
    writers = numbers_in(people, joined_keys(ledger.revisions["author"], main_keys))
    shown = views_by_revision(ledger.revisions, views, **bounds)
    earned = readership_of(ledger, shown, writers, len(people))
    return dict(zip(people.tolist(), earned.tolist(), strict=True))
