"""A score, and the terms that add up to it."""

from collections.abc import Sequence

from api.cli.answers.quwi.subjects import (
    STALE,
    contribution_rows,
    person_key,
    required,
    scored_page,
    shown,
    titles,
)
from api.cli.output import Row
from graphmodel.database.connection import Graph
from queries.listing import Window
from queries.quwi.explanations import Term, author_terms, page_terms, reader_terms
from queries.quwi.scores import PageQuwi, scores_of_people


def page_facts(page: PageQuwi) -> Row:
    return {
        "score": page.score,
        "readers": page.readers,
        "revert_share": page.revert_share,
        "main_author_share": page.main_author_share,
        "disputes": page.disputes,
    }


def explain_page(graph: Graph, title: str, limit: int) -> tuple[Row, list[Row]]:
    page = scored_page(graph, title)
    terms = shown(page_terms(graph, [page.id], Window(limit))[page.id], "terms")
    rows = _with_amounts(_sources(graph, terms, ("revision", "author")), terms, "word_score")
    return {**page_facts(page), "support": page.support}, rows


def explain_author(graph: Graph, name: str, limit: int) -> tuple[Row, list[Row]]:
    key = person_key(graph, name)
    terms = shown(required(author_terms(graph, [key], Window(limit)).get(key), STALE), "terms")
    sources = _sources(graph, terms, ("page", "revision", "kind", "size"))
    hers = scores_of_people(graph, [key])[key]
    facts = {"score": hers.author_score, "steadiness": hers.author_steadiness}
    return facts, _with_amounts(sources, terms, "score")


def explain_reader(graph: Graph, name: str, limit: int) -> tuple[Row, list[Row]]:
    key = person_key(graph, name)
    terms = shown(required(reader_terms(graph, [key], Window(limit)).get(key), STALE), "terms")
    sources = [{"page": title} for title in titles(graph, [term.page_id for term in terms])]
    hers = scores_of_people(graph, [key])[key]
    facts = {"score": hers.reader_score, "steadiness": hers.reader_steadiness}
    return facts, _with_amounts(sources, terms, "goodness")


def _sources(graph: Graph, terms: Sequence[Term], columns: Sequence[str]) -> list[Row]:
    rows = contribution_rows(graph, [term.contribution_id or 0 for term in terms])
    return [{column: row[column] for column in columns} for row in rows]


def _with_amounts(sources: Sequence[Row], terms: Sequence[Term], value: str) -> list[Row]:
    return [
        {**source, "weight": term.weight, value: term.value, "amount": term.amount}
        for source, term in zip(sources, terms, strict=True)
    ]
