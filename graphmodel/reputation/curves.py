"""One author's survival curve and hazard model, from lifelines, which is slow to import."""

from dataclasses import dataclass

import numpy as np
from lifelines import KaplanMeierFitter, WeibullFitter

from graphmodel.arrays import Array, Floats, Ints
from graphmodel.reputation.expectancy import Weibulls, fit_weibulls
from graphmodel.reputation.survival import LifeTables

_Z_95 = 1.959963984540054


@dataclass(frozen=True, slots=True)
class SurvivalCurve:
    """The share of phrases that outlive each age, with linear Greenwood 95% limits."""

    ages: Ints
    survival: Floats
    lower: Floats
    upper: Floats
    at_risk: Ints


def survival_curve(table: LifeTables) -> SurvivalCurve:
    """The Kaplan-Meier curve of a single table that has rows."""
    ages, observed, weights = _observations(table)
    fitter = KaplanMeierFitter().fit(ages, observed, weights=weights)
    survival = fitter.survival_function_.to_numpy().ravel()
    at_risk, died = (fitter.event_table[name].to_numpy(float) for name in ("at_risk", "observed"))
    # The limits that lifelines gives are the exponential ones, and the paper's are linear.
    terms = np.divide(died, at_risk * (at_risk - died), np.zeros(len(died)), where=died < at_risk)
    margin = _Z_95 * survival * np.sqrt(terms.cumsum())
    return SurvivalCurve(
        fitter.timeline.astype(np.int64),
        survival,
        np.maximum(survival - margin, 0),
        np.minimum(survival + margin, 1),
        at_risk.astype(np.int64),
    )


def fit_weibull(table: LifeTables) -> Weibulls:
    """The Weibull model of a single table."""
    # From its own starting point lifelines often fails to converge on such lumpy data.
    start = fit_weibulls(table)
    if np.isnan(start.shapes[0]):
        return start
    ages, observed, weights = _observations(table)
    tested = ages > 0
    fitter = WeibullFitter().fit(
        ages[tested],
        observed[tested],
        weights=weights[tested],
        initial_point=np.concatenate((start.scales, start.shapes)),
    )
    return Weibulls(np.array([fitter.lambda_]), np.array([fitter.rho_]))


def _observations(table: LifeTables) -> tuple[Array, Array, Array]:
    weights = np.concatenate((table.died, table.censored))
    seen = weights > 0
    observed = np.repeat([True, False], len(table.ages))
    return np.tile(table.ages, 2)[seen], observed[seen], weights[seen]
