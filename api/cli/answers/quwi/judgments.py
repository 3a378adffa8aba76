"""Who judged a contribution, and what a reader judged."""

from api.cli.answers.quwi.subjects import (
    STALE,
    contribution_rows,
    names,
    person_key,
    required,
    scored_edit,
    scored_page,
    shown,
)
from api.cli.output import Row
from graphmodel.database.connection import Graph
from queries.listing import Window
from queries.quwi import judgments as queries
from queries.quwi.contributions import contributions_by_id


def judges_of(graph: Graph, revision: int, deletion: bool, limit: int) -> tuple[Row, list[Row]]:
    made = contributions_by_id(graph, scored_edit(graph, revision).contribution_ids).values()
    did, hint = ("deleted", "without") if deletion else ("added", "with")
    one = required(
        next((each for each in made if each.deletion == deletion), None),
        f"The edit of revision {revision} {did} no words. Try it {hint} --deletion.",
    )
    listing = queries.judgments_of_contributions(graph, [one], Window(limit)).get(one)
    judgments = shown(required(listing, STALE), "judgments")
    readers = names(graph, [each.reader_key for each in judgments])
    [facts] = contribution_rows(graph, [one.id])
    scores = {"surviving": one.surviving, "score": one.score, "steadiness": one.steadiness}
    return {**facts, **scores}, [
        {
            "reader": reader,
            "revision": each.revision_id,
            **_verdict(each),
            "reader_score": each.reader_score,
            "share": each.share,
        }
        for each, reader in zip(judgments, readers, strict=True)
    ]


def judged_by(graph: Graph, name: str, title: str | None, limit: int) -> list[Row]:
    key = person_key(graph, name)
    if title is None:
        listing = queries.cuts_and_restores(graph, [key], Window(limit, descending=True))[key]
    elif reading := queries.reading_of(graph, key, scored_page(graph, title).id):
        found = queries.judgments_of_readings(graph, [reading], Window(limit))
        listing = required(found.get(reading), STALE)
    else:
        return []
    judgments = shown(listing, "judgments")
    judged = contribution_rows(graph, [each.contribution_id for each in judgments])
    return [{**row, **_verdict(each)} for row, each in zip(judged, judgments, strict=True)]


def _verdict(judgment: queries.Judgment) -> Row:
    return {
        "changed": judgment.changed,
        "value": judgment.value,
        "weight": judgment.weight,
        "goodness": judgment.goodness,
    }
