"""What an edit changed, as one table."""

from collections.abc import Iterator

from api.cli.answers.quwi.subjects import (
    STALE,
    contribution_rows,
    names,
    required,
    scored_edit,
    shown,
    titles,
)
from api.cli.output import Row
from graphmodel.database.connection import Graph
from queries.listing import Window
from queries.quwi.propagation import Propagation, changes_to, propagations_of

_Scored = tuple[float | None, float | None]


def change_rows(graph: Graph, revision: int, limit: int) -> list[Row]:
    edit = scored_edit(graph, revision)
    spread, window = propagations_of(graph, [edit])[edit], Window(limit)
    [title] = titles(graph, [edit.page_id])
    page = _row("page", title, (spread.page_score_before, None), (spread.page_score_after, None))
    return [page, *_contributions(graph, spread, window), *_people(graph, spread, window)]


def _contributions(graph: Graph, spread: Propagation, window: Window) -> Iterator[Row]:
    changes = shown(spread.contributions(window), "contributions")
    made = contribution_rows(graph, [each.contribution_id for each in changes])
    for change, one in zip(changes, made, strict=True):
        before, after = ((each.score, each.steadiness) for each in (change.before, change.after))
        row = _row(str(one["kind"]), one["author"], before, after)
        yield {**row, "revision": one["revision"], "judged": change.value}


def _people(graph: Graph, spread: Propagation, window: Window) -> Iterator[Row]:
    roles = [
        *(("author", each) for each in shown(spread.authors(window), "authors")),
        *([("editor", spread.editor)] if spread.editor else []),
        *(("reader", each) for each in shown(spread.readers(window), "readers")),
    ]
    changes = changes_to(graph, [person for _, person in roles])
    named = names(graph, [person.key for _, person in roles])
    for (role, person), name in zip(roles, named, strict=True):
        change = required(changes.get(person), STALE)
        before, after = (
            (each.author_score, each.author_steadiness)
            if role == "author"
            else (each.reader_score, each.reader_steadiness)
            for each in (change.before, change.after)
        )
        yield _row(role, name, before, after)


def _row(what: str, name: object, before: _Scored, after: _Scored) -> Row:
    return {
        "what": what,
        "name": name,
        "revision": None,
        "judged": None,
        "score_before": before[0],
        "score_after": after[0],
        "steadiness_before": before[1],
        "steadiness_after": after[1],
    }
