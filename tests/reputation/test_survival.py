import math

import numpy as np
import pytest
from lifelines import WeibullFitter
from scipy.integrate import quad

from graphmodel.reputation.curves import fit_weibull, survival_curve
from graphmodel.reputation.expectancy import fit_weibulls, life_expectancies
from graphmodel.reputation.stars import StarScale, stars_of, stars_of_amounts
from graphmodel.reputation.survival import LifeTables, choose_k


def tables_of(*authors, later=99):
    """From each author's ages at death, and the ages of her living phrases."""
    rows = [
        (author, age, fate == 0, fate == 1)
        for author, fates in enumerate(authors)
        for fate, ages in enumerate(fates)
        for age in ages
    ]
    return LifeTables.tally(*np.array(rows).T, np.broadcast_to(later, len(authors)))


def random_authors(seed, count):
    random = np.random.default_rng(seed)
    return [
        (1 + random.geometric(0.15, 30), random.integers(0, 40, random.integers(0, 12)))
        for _ in range(count)
    ]


def test_the_worked_example():
    table = tables_of(([1, 1, 3, 10, 11], [2, 10, 12]))
    curve = survival_curve(table)
    ten = curve.ages.tolist().index(10)
    assert table.survival_rates(10).tolist() == [0.45]
    assert [curve.survival[ten], curve.lower[ten], curve.upper[ten]] == pytest.approx(
        [0.45, 0.081, 0.819], abs=5e-4
    )


def test_rates_of_all_authors_at_once_equal_lifelines():
    authors = random_authors(0, 12)
    curves = [survival_curve(tables_of(author)) for author in authors]
    for k in (1, 3, 10):
        expected = [curve.survival[curve.ages <= k][-1] for curve in curves]
        assert tables_of(*authors).survival_rates(k) == pytest.approx(expected)


def test_newcomers_are_unrated_and_vandals_are_rated_zero():
    early_vandal, vandal, unfinished, nothing = ([1], []), ([1], []), ([1], [9]), ([], [])
    tables = tables_of(early_vandal, vandal, unfinished, nothing, later=[9, 10, 50, 0])
    assert tables.survival_rates(10) == pytest.approx([np.nan, 0, np.nan, np.nan], nan_ok=True)
    assert tables.survival_rates(9)[:3].tolist() == [0, 0, 0.5]


@pytest.mark.parametrize(("words", "k"), [([5, 1, 4], 10), ([4, 1, 5], 4), ([1, 1, 9], 1)])
def test_k_is_the_largest_that_rates_half_the_words(words, k):
    assert choose_k(tables_of(([], [30]), ([], [4]), ([], [0])), np.array(words)) == k


def test_weibull_fits_equal_lifelines():
    authors = random_authors(1, 3)
    models = fit_weibulls(tables_of(*authors))
    for (died, alive), scale, shape in zip(authors, models.scales, models.shapes, strict=True):
        alive = alive[alive > 0]
        fitter = WeibullFitter().fit([*died, *alive], [1] * len(died) + [0] * len(alive))
        assert (scale, shape) == pytest.approx((fitter.lambda_, fitter.rho_), rel=1e-3)
    assert fit_weibull(tables_of(authors[0])).shapes == pytest.approx(models.shapes[:1], rel=1e-3)


def test_life_expectancy_is_the_area_under_the_curve_and_its_tail():
    authors = [(died, [*alive, 60]) for died, alive in random_authors(2, 3)]
    tables = tables_of(*authors)
    models = fit_weibulls(tables)
    for author, (scale, shape) in enumerate(zip(models.scales, models.shapes, strict=True)):
        curve = survival_curve(tables_of(authors[author]))
        steps = [curve.survival[curve.ages <= age][-1] for age in range(61)]

        def tail(age, scale=scale, shape=shape):
            def outlives(t):
                return math.exp((age / scale) ** shape - (t / scale) ** shape)

            return quad(outlives, age, np.inf)[0]

        expected = [(sum(steps[age:60]) + steps[60] * tail(60)) / steps[age] for age in (0, 5, 59)]
        found = life_expectancies(tables, models, np.full(5, author), np.array([0, 5, 59, 60, 90]))
        assert found == pytest.approx([*expected, tail(60), tail(90)], rel=1e-6)


def test_life_expectancy_needs_a_model_only_if_the_curve_needs_a_tail():
    tables = tables_of(([1, 3], []), ([], [5]), ([2], [5]), ([], []), ([2], []))
    authors, ages = np.array([0, 0, 0, 1, 2, 3, 4]), np.array([0, 1, 3, 0, 0, 0, 0])
    assert life_expectancies(tables, fit_weibulls(tables), authors, ages) == pytest.approx(
        [2, 2, np.nan, np.nan, np.nan, np.nan, 2], nan_ok=True
    )


@pytest.mark.parametrize("seed", range(20))
def test_stars_follow_the_midrank(seed):
    values = np.random.default_rng(seed).integers(0, 8, 1 + seed) * 1.0

    def stars(value):
        return max(
            1, math.ceil(5 * ((values < value).sum() + (values == value).sum() / 2) / len(values))
        )

    between = np.arange(-1, 9, 0.5)
    assert stars_of(values).tolist() == [stars(value) for value in values]
    assert StarScale.among(values).stars(between).tolist() == [stars(value) for value in between]


def test_the_unrated_and_those_with_nothing_have_no_stars():
    assert stars_of(np.array([np.nan, 0.0])) == pytest.approx([np.nan, 3], nan_ok=True)
    assert np.isnan(stars_of_amounts(np.zeros(3))).all()
