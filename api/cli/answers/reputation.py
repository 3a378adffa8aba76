"""Reputations as rows."""

from collections.abc import Sequence

from api.cli.output import Row, rows_of
from graphmodel.database.connection import Graph
from graphmodel.times import iso_time
from queries.browsing.authors import authors_by_key
from queries.browsing.wiki import read_wiki
from queries.records import Author, Period
from queries.reputation import authors as queries


def reputation_rows(graph: Graph, authors: Sequence[Author], period: Period | None) -> list[Row]:
    """The paper's Figure 3. With a period, also what each added and earned in it."""
    keys, k = [author.main_key for author in authors], read_wiki(graph).survival_k
    reputations = queries.reputations_of(graph, keys)
    added = queries.added_in(graph, keys, period) if period else {}
    earned = queries.readership_in(graph, keys, period) if period else {}
    rows: list[Row] = []
    for author, key in zip(authors, keys, strict=True):
        hers = reputations[key]
        row: dict[str, object] = {
            "author": author.name,
            "kind": "bot" if author.bot else author.kind,
            "words": hers.words,
            "quantity_stars": hers.quantity_stars,
            "readership": hers.readership,
            "readership_stars": hers.readership_stars,
            "edit_survival_rate": hers.edit_survival_rate,
            "k": k,
            "quality_stars": hers.quality_stars,
        }
        if period:
            row["words_added"], row["phrases_added"] = added[key].words, added[key].phrases
            row["period_readership"] = earned.get(key)
        rows.append(row)
    return rows


def profile(graph: Graph, author: Author, k: int | None, period: Period) -> Row:
    key, [row] = author.main_key, reputation_rows(graph, [author], period)
    main = authors_by_key(graph, [key])[key]
    if k:
        rate = queries.survival_rates(graph, [key], k).get(key)
        row = {**row, "edit_survival_rate": rate, "k": k, "quality_stars": None}
    return {
        **row,
        "phrases": queries.reputations_of(graph, [key])[key].phrases,
        "phrase_life_expectancy": queries.phrase_life_expectancies(graph, [key], 0).get(key),
        "main_account": main.name,
        "contact": main.contact,
        "left": main.left,
        "last_active": main.last_active and iso_time(main.last_active),
        "url": read_wiki(graph).wiki.site.author_url(author.name, author.kind),
    }


def curve_rows(graph: Graph, author: Author) -> list[Row]:
    curve = queries.survival_curves(graph, [author.main_key]).get(author.main_key)
    if curve is None:
        return []
    return rows_of(
        age=curve.ages,
        at_risk=curve.at_risk,
        survival=curve.survival,
        lower=curve.lower,
        upper=curve.upper,
    )
