from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from graphmodel.arrays import offsets_of
from graphmodel.choices import Metric
from graphmodel.errors import InputError, LimitError
from graphmodel.evolution import path as paths
from graphmodel.evolution.path import distance_matrix, path_of
from graphmodel.evolution.scaling import LANDMARKS, fit, stress_of
from graphmodel.ledgers.analysis import analyse
from graphmodel.ledgers.ledger import Runs
from tests.histories import A, B, C, D, history, random_edits

WHOLE = range(10**6)


def ledger_of(*texts):
    return analyse(history(*((f"User {n}", text) for n, text in enumerate(texts)))).ledger


def drawn(ledger, dimensions=2, metric=Metric.CITY_BLOCK):
    return path_of(ledger, WHOLE, dimensions, metric)


def phrases(first, stop):
    """A text whose six-word phrases start at these numbers."""
    return " ".join(f"w{number}" for number in range(first, stop + 5))


def angle_between(a, b, c):
    cosine = (a - b) @ (c - b) / np.linalg.norm(a - b) / np.linalg.norm(c - b)
    return np.degrees(np.arccos(np.clip(cosine, -1, 1)))


@pytest.mark.parametrize(
    ("spans", "sides", "angle", "kind"),
    [
        ([(0, 20), (0, 30), (0, 40)], [10, 10, 20], 180, "growth"),
        ([(0, 20), (100, 120), (0, 20)], [40, 40, 0], 0, "revert"),
        ([(0, 20), (100, 120), (200, 220)], [40, 40, 40], 60, "replacement"),
    ],
)
def test_the_worked_examples_of_growth_reversion_and_replacement(spans, sides, angle, kind):
    ledger = ledger_of(*(phrases(*span) for span in spans))
    _, matrix = distance_matrix(ledger, WHOLE, Metric.CITY_BLOCK)
    path = drawn(ledger)
    assert [matrix[0, 1], matrix[1, 2], matrix[0, 2]] == sides
    assert path.steps.angles[2] == pytest.approx(angle, abs=0.01)
    assert angle_between(*path.layout.coordinates) == pytest.approx(angle, abs=0.01)
    assert path.layout.stress == pytest.approx(0, abs=1e-6)
    assert path.steps.kinds[2] == kind


@pytest.mark.parametrize(
    ("sizes", "sides", "angle"),
    [
        ([81, 9, 10, 9, 1, 10], [20, 20, 38], 143.61),
        ([25, 25, 50, 25, 25, 50], [100, 100, 150], 97.18),
    ],
)
def test_the_worked_examples_of_turnover(sizes, sides, angle):
    # Of A's phrases some stay, some go in C and some in B; of B's some stay and some go; C adds.
    toggles = [[0], [0, 2], [0, 1], [1], [1, 2], [2]]
    offsets = offsets_of(np.array([len(run) for run in toggles]))
    runs = Runs(np.array([0, 0, 0, 1, 1, 2]), np.array(sizes), offsets, np.concatenate(toggles))
    ledger = replace(ledger_of(A, B, C), phrases=runs, words=runs)
    _, matrix = distance_matrix(ledger, WHOLE, Metric.CITY_BLOCK)
    path = drawn(ledger)
    assert [matrix[0, 1], matrix[1, 2], matrix[0, 2]] == sides
    assert path.steps.angles[2] == pytest.approx(angle, abs=0.01)
    assert angle_between(*path.layout.coordinates) == pytest.approx(angle, abs=0.01)
    assert path.steps.kinds == ["growth", "replacement", "replacement"]


@pytest.mark.parametrize(
    ("texts", "kinds"),
    [
        ([A, A + B, f"[[{A}]]{B}", A + C, C], ["growth", "unchanged", "replacement", "removal"]),
        ([A, B, A, C, A], ["replacement", "revert", "replacement", "revert"]),
        ([A, B, A, B, A], ["replacement", "edit war", "edit war", "edit war"]),
        ([A, B, C, B, A], ["replacement", "replacement", "revert", "revert"]),
        ([phrases(0, 90), D, phrases(0, 92)], ["removal", "revert"]),
    ],
)
def test_kinds_of_step(texts, kinds):
    assert drawn(ledger_of(*texts)).steps.kinds == ["growth", *kinds]


def test_undoing_oneself_within_an_edit_is_no_revert():
    page = history(("Ana", A), ("Ben", A + B), ("Ben", A), ("Ben", A + C))
    assert drawn(analyse(page).ledger).steps.kinds == ["growth", "growth"]


@pytest.mark.parametrize("metric", Metric)
@pytest.mark.parametrize("seed", range(3))
def test_steps_agree_with_the_matrix(seed, metric):
    ledger = analyse(history(*random_edits(seed, 120))).ledger
    _, matrix = distance_matrix(ledger, WHOLE, metric)
    steps = drawn(ledger, metric=metric).steps
    sides, across = np.diagonal(matrix, 1), np.diagonal(matrix, 2)
    with np.errstate(invalid="ignore", divide="ignore"):
        cosines = (sides[:-1] ** 2 + sides[1:] ** 2 - across**2) / (2 * sides[:-1] * sides[1:])
    assert steps.lengths[1:] == pytest.approx(sides)
    assert np.cos(np.radians(steps.angles[2:])) == pytest.approx(cosines, nan_ok=True)


def test_landmarks_place_every_edit_nearly_as_well_as_the_whole_matrix():
    ledger = analyse(history(*random_edits(1, 600))).ledger
    _, matrix = distance_matrix(ledger, WHOLE, Metric.CITY_BLOCK)
    layout, whole = drawn(ledger).layout, fit(matrix, 2)
    stress = stress_of(matrix, layout.coordinates, layout.coordinates)
    assert len(layout.coordinates) == len(matrix) > layout.landmarks == LANDMARKS
    assert stress < 1.1 * stress_of(matrix, whole, whole)
    assert layout.stress == pytest.approx(stress, rel=0.1)
    assert cdist(layout.coordinates, layout.coordinates)[matrix == 0].max() < 1e-3


def test_the_orientation_is_fixed():
    path = drawn(ledger_of(phrases(0, 20), phrases(0, 30), phrases(0, 45)), dimensions=3)
    assert path.layout.coordinates == pytest.approx(np.outer([0, 10, 25], [1, 0, 0]), abs=1e-3)


@pytest.mark.parametrize("dimensions", [1, 2, 3])
@pytest.mark.parametrize(
    ("texts", "places"),
    [([None], []), ([A], [0]), (["", "", "!"], [0, 0, 0]), ([A, None, A + B], [0, 12])],
)
def test_the_shortest_histories(texts, places, dimensions):
    coordinates = drawn(ledger_of(*texts), dimensions).layout.coordinates
    assert coordinates == pytest.approx(np.outer(places, np.eye(dimensions)[0]), abs=1e-3)


def test_refusals(monkeypatch):
    ledger = ledger_of(A, B, C)
    with pytest.raises(InputError, match="cannot have 4 dimensions"):
        drawn(ledger, dimensions=4)
    monkeypatch.setattr(paths, "MOST_MATRIX_EDITS", 2)
    with pytest.raises(LimitError, match="has 3 edits, and a matrix holds at most 2"):
        distance_matrix(ledger, WHOLE, Metric.JACCARD)
