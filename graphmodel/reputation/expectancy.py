"""Phrase life expectancy: the area under an author's curve, with a Weibull model for its tail."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints, owners_of
from graphmodel.reputation.survival import LifeTables

_SHAPE_RANGE = (0.02, 50.0)
_HALVINGS = 45


@dataclass(frozen=True, slots=True)
class Weibulls:
    """S(t) = exp(-(t / scale) ** shape) for each author. NaN where no fit is possible."""

    scales: Floats
    shapes: Floats


def fit_weibulls(tables: LifeTables) -> Weibulls:
    """Maximum likelihood fits for all the authors of a page, which lifelines takes minutes over.

    The best scale follows from the shape, and the slope of the likelihood falls as the shape
    rises, so bisection finds every shape at once. Two parameters need deaths at two ages.
    """
    owners = owners_of(tables.offsets)
    weights = (tables.died + tables.censored) * (tables.ages > 0)
    oldest = np.maximum(tables.last(tables.ages), 1)
    logs = np.log(np.maximum(tables.ages, 1) / oldest[owners])  # at most 0: no power overflows

    def total(column: Floats | Ints) -> Floats:
        return np.bincount(owners, column, len(tables)).astype(np.float64)

    deaths = np.where(total(np.sign(tables.died)) >= 2, total(tables.died), np.nan)
    mean_log_death = total(tables.died * logs) / deaths
    low, high = (np.full(len(tables), bound) for bound in _SHAPE_RANGE)
    with np.errstate(invalid="ignore"):
        for _ in range(_HALVINGS):
            shapes = np.sqrt(low * high)
            powers = weights * np.exp(shapes[owners] * logs)
            rising = 1 / shapes + mean_log_death > total(powers * logs) / total(powers)
            low, high = np.where(rising, shapes, low), np.where(rising, high, shapes)
    inside = (low > _SHAPE_RANGE[0]) & (high < _SHAPE_RANGE[1])
    shapes = np.where(inside, shapes, np.nan)
    return Weibulls(
        np.where(inside, oldest * (total(powers) / deaths) ** (1 / shapes), np.nan), shapes
    )


def life_expectancies(tables: LifeTables, models: Weibulls, authors: Ints, ages: Ints) -> Floats:
    """The further edits that text by each of `authors`, at each of `ages`, can expect to last.

    NaN if the curve needs a tail that has no model, or has already fallen to zero by that age.
    """
    if not len(tables.ages):
        return np.full(len(ages), np.nan)
    owners = owners_of(tables.offsets)
    tails = _tails(models, np.arange(len(tables)), tables.last(tables.ages))
    # What a phrase that has reached each row's age, and not yet faced it, can still expect.
    passing = (1 - tables.died / tables.at_risk()).tolist()
    gaps = np.diff(tables.ages, append=0).tolist()
    ends = dict(zip((tables.offsets[1:] - 1)[owners].tolist(), tails[owners].tolist(), strict=True))
    ahead = [0.0] * (len(owners) + 1)
    for row in reversed(range(len(owners))):
        if passing[row]:
            ahead[row] = passing[row] * ends.get(row, gaps[row] + ahead[row + 1])

    width = int(max(tables.ages.max(), ages.max(initial=0))) + 1
    following = np.searchsorted(owners * width + tables.ages, authors * width + ages, "right")
    within = np.append(tables.ages, 0)[following] - ages + np.array(ahead)[following]
    beyond = np.where(tables.last(tables.censored)[authors], _tails(models, authors, ages), np.nan)
    return np.where(following < tables.offsets[authors + 1], within, beyond)


def _tails(models: Weibulls, authors: Ints, ages: Ints) -> Floats:
    """The model's mean remaining life at each age."""
    from scipy.special import hyperu  # slow to import

    scales, shapes = models.scales[authors], models.shapes[authors]
    # U(1 - a, 1 - a, x) is exp(x) times the upper incomplete gamma function, without overflow.
    order = 1 - 1 / shapes
    tails: Floats = scales / shapes * hyperu(order, order, (ages / scales) ** shapes)
    return tails
