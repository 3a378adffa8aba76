"""Multidimensional scaling: points in a few dimensions that keep given distances."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints, evenly_spread

DIMENSIONS = range(1, 4)
LANDMARKS = 300
"""More points than this are placed by their distances to this many, evenly spread."""

_MOST_ROUNDS = 100
_SETTLED = 1e-3  # a point that moves by less than this part of the path's radius has its place
_POINTS_AT_ONCE = 512  # keeps the tables of points by landmarks in the processor's cache
_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class Layout:
    coordinates: Floats
    """A row a point."""
    stress: float
    """The root of squared errors over squared distances, between all points and the landmarks."""
    landmarks: int


def scale(count: int, distances_from: Callable[[Ints], Floats], dimensions: int) -> Layout:
    """Lay out points. `distances_from` gives a row of `count` for each of some points."""
    if count < 2:
        return Layout(np.zeros((count, dimensions)), 0.0, count)
    landmarks = evenly_spread(count, LANDMARKS)
    distances = distances_from(landmarks).T
    points = anchors = fit(distances[landmarks], dimensions)
    if count > len(landmarks):
        blocks = np.array_split(distances, -(-count // _POINTS_AT_ONCE))
        points = np.concatenate([_place(block, anchors) for block in blocks])
    stress = stress_of(distances, points, points[landmarks])
    return Layout(_oriented(points).round(_DECIMALS) + 0.0, stress, len(landmarks))


def fit(distances: Floats, dimensions: int) -> Floats:
    """SMACOF on a whole matrix, from the classical solution."""
    from sklearn.manifold import ClassicalMDS, smacof  # takes a second to import

    points = np.zeros((len(distances), dimensions))
    if distances.any():
        # Points on a line have no second axis, and its eigenvalue may round to below zero.
        with np.errstate(invalid="ignore"):
            start = ClassicalMDS(dimensions, metric="precomputed").fit_transform(distances)
        points[:, : start.shape[1]] = smacof(distances, init=np.nan_to_num(start))[0]
    return points


def stress_of(distances: Floats, rows: Floats, columns: Floats) -> float:
    """How far the distances between two sets of points are from a matrix. 0 is a perfect fit."""
    from scipy.spatial.distance import cdist

    errors = np.linalg.norm(cdist(rows, columns) - distances)
    return float(errors / np.linalg.norm(distances)) if distances.any() else 0.0


def _place(distances: Floats, anchors: Floats) -> Floats:
    """SMACOF's own step with the anchors held still, from each point's nearest anchor."""
    from scipy.spatial.distance import cdist

    points, moving = anchors[distances.argmin(axis=1)], np.arange(len(distances))
    centre = anchors.mean(axis=0)
    tolerance = _SETTLED * np.linalg.norm(anchors.std(axis=0))
    for _ in range(_MOST_ROUNDS):
        before = points[moving]
        gaps = cdist(before, anchors)
        gaps[gaps == 0] = np.inf
        ratios = distances[moving] / gaps
        pushes = before * ratios.sum(axis=1, keepdims=True) - ratios @ anchors
        points[moving] = centre + pushes / len(anchors)
        moving = moving[np.linalg.norm(points[moving] - before, axis=1) > tolerance]
        if not len(moving):
            break
    placed: Floats = points
    return placed


def _oriented(points: Floats) -> Floats:
    """The same shape from the origin, widest axis first, and on the positive side on average."""
    _, axes = np.linalg.eigh(np.atleast_2d(np.cov(points.T)))
    turned = (points - points[0]) @ axes[:, ::-1]
    oriented: Floats = turned * np.where(turned.sum(axis=0) < 0, -1, 1)
    return oriented
