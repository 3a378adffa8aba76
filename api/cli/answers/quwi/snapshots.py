"""Scores over time."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from api.cli.answers.quwi.subjects import STALE, person_key, required, scored_page
from api.cli.output import Row
from graphmodel.database.connection import Graph
from graphmodel.times import iso_time
from queries.quwi import snapshots as queries


def dated(snapshot: Mapping[str, Any]) -> Row:
    return {**snapshot, "timestamp": iso_time(snapshot["timestamp"])}


def of_wiki(graph: Graph) -> list[Row]:
    return [dated(asdict(each)) for each in queries.snapshots_of_wiki(graph)]


def of_page(graph: Graph, title: str, count: int) -> list[Row]:
    page = scored_page(graph, title).id
    taken = required(queries.snapshots_of_pages(graph, [page], count).get(page), STALE)
    return [dated(asdict(each)) for each in taken]


def of_person(graph: Graph, name: str, count: int) -> list[Row]:
    key, rows = person_key(graph, name), []
    for each in required(queries.snapshots_of_people(graph, [key], count).get(key), STALE):
        scores = {name: value for name, value in asdict(each.scores).items() if name != "key"}
        rows.append(dated({"timestamp": each.timestamp, **scores}))
    return rows
