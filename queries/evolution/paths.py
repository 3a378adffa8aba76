"""How a page changed: its path, the distances between its revisions, and its history flow."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from graphmodel.choices import Metric
from graphmodel.database.connection import Graph
from graphmodel.evolution.flow import bands_of, columns_of
from graphmodel.evolution.path import distance_matrix, path_of
from graphmodel.evolution.steps import StepKind
from graphmodel.ledgers.ledger import Ledger
from queries.browsing.authors import names_of
from queries.records import Period, Timestamp
from queries.texts import RevisionText, ledgers_of, texts_of


@dataclass(frozen=True, slots=True)
class Point:
    """An edit, and the step that led to it."""

    edit: int
    revision_id: int
    previous_revision_id: int | None
    timestamp: Timestamp
    author_name: str | None
    coordinates: list[float]
    length: float
    angle: float | None
    kind: StepKind
    words_added: int
    words_removed: int


@dataclass(frozen=True, slots=True)
class Evolution:
    stress: float
    landmarks: int
    points: list[Point]


@dataclass(frozen=True, slots=True)
class DistanceMatrix:
    revision_ids: list[int]
    distances: list[list[float]]


@dataclass(frozen=True, slots=True)
class HistoryFlow:
    revision_ids: list[int]
    timestamps: list[Timestamp]
    words: list[int]
    author_names: list[str | None]
    band_columns: list[int]
    band_starts: list[int]
    band_sizes: list[int]
    band_earlier_starts: list[int | None]
    band_authors: list[int]


def evolutions_of(
    graph: Graph, pages: Sequence[int], period: Period, dimensions: int, metric: Metric
) -> dict[int, Evolution]:
    ledgers = ledgers_of(graph, pages)
    names = _author_names(graph, ledgers)
    return {
        page: _evolution(ledger, _span(ledger, period), dimensions, metric, names)
        for page, ledger in ledgers.items()
    }


def distance_matrices(
    graph: Graph, pages: Sequence[int], period: Period, metric: Metric
) -> dict[int, DistanceMatrix]:
    matrices = {}
    for page, ledger in ledgers_of(graph, pages).items():
        positions, distances = distance_matrix(ledger, _span(ledger, period), metric)
        ids = ledger.revisions["id"][positions]
        matrices[page] = DistanceMatrix(ids.tolist(), distances.tolist())
    return matrices


def history_flows(
    graph: Graph, pages: Sequence[int], period: Period, columns: int
) -> dict[int, HistoryFlow | None]:
    ledgers = ledgers_of(graph, pages)
    names = _author_names(graph, ledgers)
    drawn = {
        page: ledger.revisions["id"][columns_of(ledger, _span(ledger, period), columns)].tolist()
        for page, ledger in ledgers.items()
    }
    texts = texts_of(graph, [revision for ids in drawn.values() for revision in ids])
    return {
        page: _flow([texts[revision] for revision in ids if revision in texts], names)
        for page, ids in drawn.items()
    }


def _span(ledger: Ledger, period: Period) -> range:
    times = ledger.revisions["time"]
    start = 0 if period.since is None else times.searchsorted(period.since)
    return range(start, len(times) if period.until is None else times.searchsorted(period.until))


def _author_names(graph: Graph, ledgers: Mapping[int, Ledger]) -> dict[int, str]:
    keys = {key for ledger in ledgers.values() for key in ledger.revisions["author"].tolist()}
    return names_of(graph, keys)


def _evolution(
    ledger: Ledger, span: range, dimensions: int, metric: Metric, names: Mapping[int, str]
) -> Evolution:
    path = path_of(ledger, span, dimensions, metric)
    steps, rows = path.steps, ledger.revisions[path.edits.last]
    ids = rows["id"].tolist()
    points = [
        Point(
            edit=edit + 1,
            revision_id=ids[edit],
            previous_revision_id=ids[edit - 1] if edit else None,
            timestamp=Timestamp(int(rows["time"][edit])),
            author_name=names.get(int(rows["author"][edit])),
            coordinates=coordinates,
            length=float(steps.lengths[edit]),
            angle=None if math.isnan(steps.angles[edit]) else float(steps.angles[edit]),
            kind=steps.kinds[edit],
            words_added=int(steps.words_added[edit]),
            words_removed=int(steps.words_removed[edit]),
        )
        for edit, coordinates in zip(
            path.numbers.tolist(), path.layout.coordinates.tolist(), strict=True
        )
    ]
    return Evolution(path.layout.stress, path.layout.landmarks, points)


def _flow(texts: Sequence[RevisionText], names: Mapping[int, str]) -> HistoryFlow | None:
    if not texts:
        return None
    ledger = texts[0].ledger
    rows = ledger.revisions[[text.position for text in texts]]
    bands = bands_of(ledger, [text.identities for text in texts])
    keys, authors = bands.ranked_authors()
    return HistoryFlow(
        revision_ids=rows["id"].tolist(),
        timestamps=rows["time"].tolist(),
        words=rows["words"].tolist(),
        author_names=[names.get(key) for key in keys.tolist()],
        band_columns=bands.columns.tolist(),
        band_starts=bands.starts.tolist(),
        band_sizes=bands.sizes.tolist(),
        band_earlier_starts=[None if at < 0 else at for at in bands.earlier_starts.tolist()],
        band_authors=authors.tolist(),
    )
