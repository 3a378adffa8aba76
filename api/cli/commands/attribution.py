"""Who wrote what."""

from typing import Annotated

import typer

from api.cli.app import AsFormat, ByMethod, Format, Home, Limit, RevisionId, Title, app, open_graph
from api.cli.output import Row, note, show
from graphmodel.choices import Level, Method
from graphmodel.times import iso_time


@app.command()
def blame(
    title: Title,
    revision: RevisionId = None,
    method: ByMethod = Method.TRACKED,
    by: Annotated[Level | None, typer.Option(help="Give each part's shares instead.")] = None,
    forecast: Annotated[
        bool, typer.Option("--forecast", help="Show how likely the words are to last, and why.")
    ] = False,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Show a page's text by author."""
    from api.cli.answers.attribution import open_text, share_rows, show_blame, word_rows
    from queries.attribution.words import Attribution

    with open_graph(home) as graph:
        attribution = Attribution(open_text(graph, title, revision), method)
        if forecast:
            from api.cli.answers.forecast import show_forecast

            show_forecast(graph, attribution, by, output)
        elif by:
            show(share_rows(graph, attribution, by), output, empty="The text has no words.")
        elif output is Format.TABLE:
            show_blame(graph, attribution)
        else:
            show(word_rows(graph, attribution), output, empty="The text has no words.")


@app.command()
def shares(
    category: Annotated[str | None, typer.Option(help="With its subcategories.")] = None,
    method: ByMethod = Method.TRACKED,
    limit: Limit = 20,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Say who wrote the content pages of the wiki or a category."""
    from queries.attribution.shares import category_shares, wiki_shares
    from queries.browsing.authors import names_of
    from queries.browsing.categories import category_named

    with open_graph(home) as graph:
        if name := category_named(graph, category):
            found = category_shares(graph, [name], method, None).get(name, [])
        else:
            found = wiki_shares(graph, method, None)
        names = names_of(graph, [share.author_key or 0 for share in found[:limit]])
    rows = (
        {"author": names.get(each.author_key or 0), "words": each.words, "share": each.share}
        for each in found[:limit]
    )
    show(rows, output)


@app.command()
def find(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="Words in a row.")],
    page: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Look on this page only.")
    ] = None,
    limit: Limit = 20,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Say who first wrote some words, and who removed them."""
    from queries.attribution.find import find
    from queries.browsing.authors import names_of
    from queries.browsing.pages import page_titled, pages_by_id
    from queries.browsing.revisions import revisions_by_id

    with open_graph(home) as graph:
        found = find(graph, " ".join(text), page_titled(graph, page).id if page else None)
        shown = found[:limit]
        pages = pages_by_id(graph, [each.page_id for each in shown])
        ids = [event.revision_id for each in shown for event in (each.events[0], each.events[-1])]
        revisions = revisions_by_id(graph, ids)
        names = names_of(graph, [revision.author_key or 0 for revision in revisions.values()])

    def act(verb: str, revision_id: int | None) -> Row:
        revision = revisions.get(revision_id or 0)
        return {
            f"{verb}_by": revision and names.get(revision.author_key or 0),
            f"{verb}_at": revision and iso_time(revision.timestamp),
            f"{verb}_in": revision_id,
        }

    rows = [
        {
            "page": pages[each.page_id].title,
            **act("written", each.introduced_id),
            "uncertain": revisions[each.introduced_id].uncertain,
            "alive": each.alive,
            **act("removed", each.removed_id),
        }
        for each in shown
    ]
    show(rows, output, empty="No revision has had those words.")
    if len(found) > limit:
        note(f"These are the earliest {limit} of {len(found):,} pages. Raise --limit for more.")
