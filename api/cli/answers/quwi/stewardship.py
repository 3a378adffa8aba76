"""The stewards' lists."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter

from api.cli.answers.quwi.scores import page_facts
from api.cli.answers.quwi.subjects import STALE, names
from api.cli.app import Format
from api.cli.output import Row, note, rows_of, show, show_json
from graphmodel.choices import PageList, StewardsList
from graphmodel.database.connection import Graph
from graphmodel.times import iso_time
from queries.browsing.wiki import read_wiki
from queries.listing import Listing, Window
from queries.quwi.scores import scores_of_pages
from queries.quwi.stewardship import Criteria, page_list, rivalries

_HEADINGS = {
    StewardsList.BEST: "Best pages",
    StewardsList.WEAKEST: "Weakest of the reviewed pages",
    StewardsList.ONE_AUTHOR: "Pages that rest on one author",
    StewardsList.UNREVIEWED: "Pages that few have reviewed",
    StewardsList.STALE: "Stale pages",
    StewardsList.CONTESTED: "Most contested pages",
    StewardsList.RIVALS: "Editors who most undo each other",
}


def show_lists(
    graph: Graph, lists: Sequence[StewardsList], criteria: Criteria, limit: int, output: Format
) -> None:
    # Each list scans the wiki, and Neo4j gives a query one core.
    with ThreadPoolExecutor() as executor:
        listings = executor.map(
            lambda which: _listing(graph, which, criteria, Window(limit)), lists
        )
        found = dict(zip(lists, listings, strict=True))
        totals = (
            executor.map(attrgetter("total_count"), found.values())
            if output is Format.TABLE
            else ()
        )
    if output is Format.JSON:
        show_json({which: listing.nodes for which, listing in found.items()})
    elif output is Format.CSV:
        rows = [{"list": which, **row} for which, each in found.items() for row in each.nodes]
        blank = dict.fromkeys(column for row in rows for column in row)
        show(({**blank, **row} for row in rows), output)
    else:
        for number, ((which, listing), total) in enumerate(zip(found.items(), totals, strict=True)):
            count = f"{len(listing.nodes)} of {total:,}" if listing.nodes else "none"
            print("\n" * bool(number) + f"{_HEADINGS[which]}: {count}")
            if listing.nodes:
                show(listing.nodes, output)
    if read_wiki(graph).wiki.scores_stale:
        note(f"Warning: changed pages are left out. {STALE}")


def _listing(graph: Graph, which: StewardsList, criteria: Criteria, window: Window) -> Listing[Row]:
    if which is StewardsList.RIVALS:
        return _rivals(graph, criteria, window)
    listing = page_list(graph, PageList(which), window, criteria)
    scores = scores_of_pages(graph, [page.id for page in listing.nodes])
    return listing.showing(
        {
            "page": page.title,
            **page_facts(scores[page.id]),
            "words": page.words,
            "updated": iso_time(page.updated)[:10],
        }
        for page in listing.nodes
        if page.id in scores
    )


def _rivals(graph: Graph, criteria: Criteria, window: Window) -> Listing[Row]:
    listing = rivalries(graph, window, criteria.category)
    pairs = listing.nodes
    return listing.showing(
        rows_of(
            one=names(graph, [pair.one_key for pair in pairs]),
            other=names(graph, [pair.other_key for pair in pairs]),
            reverts_by_one=[pair.reverts_by_one for pair in pairs],
            reverts_by_other=[pair.reverts_by_other for pair in pairs],
            pages=[pair.pages for pair in pairs],
        )
    )
