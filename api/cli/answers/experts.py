"""Experts, with their reputations and the evidence for each."""

from collections.abc import Mapping, Sequence
from typing import Any

from api.cli.answers.reputation import reputation_rows
from api.cli.app import Format
from api.cli.output import Row, printable, show, show_json
from graphmodel.database.connection import Graph
from queries.browsing.authors import authors_by_key
from queries.browsing.pages import pages_by_id
from queries.experts import Expert, quotations_of

_NOBODY = "Nobody was found. Try other keywords, or --everyone."
_IN_TABLE = (
    "author",
    "score",
    "pages",
    "quantity_stars",
    "quality_stars",
    "readership_stars",
    "contact",
)


def show_experts(graph: Graph, experts: Sequence[Expert], pages: int, output: Format) -> None:
    """JSON nests the evidence, CSV has a row for each piece, and a table lists it underneath."""
    found = list(zip(_people(graph, experts), _evidence(graph, experts, pages), strict=True))
    if output is Format.JSON:
        show_json([{**person, "evidence": hers} for person, hers in found])
    elif output is Format.CSV:
        rows = ({**person, **piece} for person, hers in found for piece in hers or [{}])
        show(rows, output, empty=_NOBODY)
    else:
        show(({name: p[name] for name in _IN_TABLE} for p, _ in found), output, empty=_NOBODY)
        for person, hers in found if pages else ():
            print(printable("\n".join(["", str(person["author"]), *map(_describe, hers)])))


def _people(graph: Graph, experts: Sequence[Expert]) -> list[Row]:
    by_key = authors_by_key(graph, [expert.author_key for expert in experts])
    authors = [by_key[expert.author_key] for expert in experts]
    return [
        {**reputation, "contact": author.contact, "score": expert.score, "pages": expert.page_count}
        for expert, author, reputation in zip(
            experts, authors, reputation_rows(graph, authors, None), strict=True
        )
    ]


def _evidence(graph: Graph, experts: Sequence[Expert], most: int) -> list[list[Row]]:
    shown = [each for expert in experts for each in expert.evidence(most)]
    pages, passages = pages_by_id(graph, [e.page_id for e in shown]), quotations_of(graph, shown)
    return [
        [
            {
                "page": pages[each.page_id].title,
                "match": each.relevance.match.value,
                "headings": each.headings,
                "relevance": each.relevance.value,
                "page_words": each.words,
                "share": each.share,
                "passage": passages.get(each),
            }
            for each in expert.evidence(most)
        ]
        for expert in experts
    ]


def _describe(piece: Mapping[str, Any]) -> str:
    sections = ", ".join(heading or "(lead)" for heading in piece["headings"])
    return (
        f"  {piece['page']}{sections and ' § ' + sections}: {piece['share']:.0%} "
        f"({piece['page_words']:,} words), matched by {piece['match']}\n"
        f"    “{' '.join((piece['passage'] or '').split())}”"
    )
