"""Authors' reputations, and the trust and ratings of a page."""

from dataclasses import asdict
from typing import Annotated

import typer

from api.cli.app import (
    AsFormat,
    Format,
    Home,
    Limit,
    Name,
    RevisionId,
    Since,
    Title,
    Until,
    app,
    open_graph,
)
from api.cli.output import note, rows_of, show, show_record
from graphmodel.choices import AuthorKind, AuthorOrder, Level

K = Annotated[
    int | None, typer.Option(min=1, max=10**6, metavar="N", help="Survival of this many edits.")
]


@app.command()
def authors(
    sort: Annotated[AuthorOrder, typer.Option(help="What to sort by.")] = AuthorOrder.WORDS,
    search: Annotated[str | None, typer.Option(help="Only names that have this in them.")] = None,
    kinds: Annotated[
        list[AuthorKind] | None, typer.Option("--kind", help="Only this kind. Repeatable.")
    ] = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 20,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """List authors by quantity, value and quality."""
    from api.cli.answers.reputation import reputation_rows
    from queries.browsing.authors import AuthorFilter, list_authors
    from queries.listing import Window
    from queries.records import Period

    period, window = Period(since, until), Window(limit, descending=sort is not AuthorOrder.NAME)
    with open_graph(home) as graph:
        listing = list_authors(graph, window, sort, AuthorFilter(search, kinds), period)
        added = sort is AuthorOrder.WORDS_ADDED or period != Period()
        show(reputation_rows(graph, listing.nodes, period if added else None), output)
        if listing.has_next_page and output is Format.TABLE:
            note(f"These are {limit} of {listing.total_count:,} authors. Raise --limit for more.")


@app.command()
def author(
    name: Name,
    k: K = None,
    since: Since = None,
    until: Until = None,
    curve: Annotated[bool, typer.Option("--curve", help="Give her survival curve.")] = False,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Show one author's reputation."""
    from api.cli.answers.reputation import curve_rows, profile
    from queries.browsing.authors import author_named
    from queries.records import Period

    with open_graph(home) as graph:
        account = author_named(graph, name)
        if curve:
            show(curve_rows(graph, account), output, empty="She wrote no phrase of a content page.")
        else:
            show_record(profile(graph, account, k, Period(since, until)), output)


@app.command()
def trust(
    title: Title,
    revision: RevisionId = None,
    by: Annotated[Level, typer.Option(help="The parts to rate.")] = Level.SECTION,
    words: Annotated[bool, typer.Option("--words", help="Rate each word instead.")] = False,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Rate a page's text by its authors' reputations."""
    from api.cli.answers.attribution import open_text
    from queries.reputation.trust import trust_of, word_life_expectancies

    with open_graph(home) as graph:
        text = open_text(graph, title, revision)
        trusted = trust_of(graph, [text])[text]
        if words:
            lives = word_life_expectancies(graph, [trusted])[trusted]
            rows = rows_of(
                word=text.words.as_written(),
                score=trusted.scores,
                stars=trusted.stars,
                age=trusted.ages,
                life_expectancy=lives,
            )
        else:
            rows = [
                {
                    by.value: number,
                    "heading": part.passage.heading,
                    "begins": part.passage.opening,
                    "words": part.passage.word_count,
                    **asdict(part.quality),
                }
                for number, part in enumerate(trusted.parts(by), 1)
            ]
    show(rows, output, empty="The text has no words.")
    note(f"A score is the share of the authors' phrases that last {trusted.wiki.survival_k} edits.")


@app.command()
def rating(
    title: Title, revision: RevisionId = None, output: AsFormat = Format.TABLE, home: Home = None
) -> None:
    """Show a page's ratings, aged by how its text has changed."""
    from api.cli.answers.attribution import open_text
    from queries.reputation.ratings import ratings_of

    with open_graph(home) as graph:
        text = open_text(graph, title, revision)
        found = ratings_of(graph, [text.id]).get(text.id, [])
    rows = [
        {**asdict(each), "effective_votes": each.effective_votes, "mean": each.mean}
        for each in found
    ]
    show(rows, output, empty="Nobody has rated it.")
