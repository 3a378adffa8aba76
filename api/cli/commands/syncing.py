"""Loading from a live wiki, and keeping up with it."""

import sys
import time
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from api.cli.app import PHRASE_LENGTH, AsFormat, Format, Home, app
from api.cli.output import note, show_json, show_record
from api.cli.progress import reading_progress
from graphmodel.times import DAY, iso_time

if TYPE_CHECKING:
    from loaders.pipeline.summary import Summary

# Only a dump can lack what the graph has.
_NOT_SHOWN = ("pages_absent", "revisions_absent")


def _every(what: str) -> Any:
    return typer.Option(min=0.1, max=30 * DAY, metavar="SECONDS", help=f"With --follow: {what}.")


@app.command()
def sync(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="The wiki, its api.php, or one page to take.")
    ],
    titles: Annotated[
        list[str] | None,
        typer.Option("--page", metavar="TITLE", help="Take this page. Repeatable."),
    ] = None,
    categories: Annotated[
        list[str] | None,
        typer.Option("--category", metavar="NAME", help="Take this category's pages. Repeatable."),
    ] = None,
    whole_wiki: Annotated[
        bool, typer.Option("--all", help="Take every page, however large the wiki.")
    ] = False,
    following: Annotated[
        bool, typer.Option("--follow", help="Keep up with the wiki until interrupted.")
    ] = False,
    poll_every: Annotated[float, _every("look for edits and logged events")] = 5,
    recheck_every: Annotated[float, _every("compare every revision, to see suppressions")] = 300,
    score_every: Annotated[float, _every("refresh the wiki-wide scores")] = 60,
    allow_http: Annotated[
        bool, typer.Option("--allow-http", help="Send the password even without https.")
    ] = False,
    phrase_length: Annotated[int | None, PHRASE_LENGTH] = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Load or update the graph from a live wiki, then score it.

    The graph remembers which pages were taken. Whatever the wiki has hidden or deleted is removed.

    Set PHRASEGRAPH_CONTACT to your email address, and for a private wiki PHRASEGRAPH_WIKI_USERNAME
    and PHRASEGRAPH_WIKI_PASSWORD to a login from Special:BotPasswords.
    """
    started = time.monotonic()
    from graphmodel.database.connection import connect
    from loaders.live.address import parse_address
    from loaders.live.client import open_client
    from loaders.live.following import Intervals, follow
    from loaders.live.mirror import Mirror
    from loaders.live.scope import named_scope
    from loaders.live.wiki import LiveWiki

    address = parse_address(url)
    with open_client(address, allow_http=allow_http) as client, connect(home) as graph:
        wiki, graph.timeout = LiveWiki(client), None
        scope = named_scope(wiki, address, titles or (), categories or ())
        mirror = Mirror(graph, wiki)
        mirror.include(replace(scope, whole_wiki=whole_wiki), phrase_length)
        if not following or mirror.bookmark().rechecked_at is None:
            with reading_progress() as progress:
                summary = mirror.update(progress)
            counts = {key: count for key, count in asdict(summary).items() if key not in _NOT_SHOWN}
            seconds = round(time.monotonic() - started, 1)
            show_record({**counts, "requests": client.requests, "seconds": seconds}, output)
        if following:
            sys.stdout.flush()
            note(f"Following {wiki.site.name}. Press Ctrl-C to stop.")
            _report(follow(mirror, Intervals(poll_every, recheck_every, score_every)), output)


def _report(looks: Iterable["Summary"], output: Format) -> None:
    """A line for each look that changed anything."""
    for summary in looks:
        added, updated, removed = summary.pages_added, summary.pages_updated, summary.pages_removed
        if added or updated or removed:
            now = iso_time(time.time())
            if output is Format.JSON:
                counts = {"pages_added": added, "pages_updated": updated, "pages_removed": removed}
                show_json({"time": now, **counts})
            else:
                note(f"{now}  pages: {added:,} added, {updated:,} updated, {removed:,} removed")
            sys.stdout.flush()
