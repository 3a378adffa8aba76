"""How well scores tell what was lost, a word deleted or a revision undone, from what was not."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from graphmodel.arrays import Array, Bools, Floats, Ints

_FLAGGED = 0.034  # the share of text that WikiTrust is reported to flag
# Most words are all but safe and most edits too, so equal bins would hide errors at the ends.
_EDGES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98)


@dataclass(frozen=True, slots=True)
class Calibration:
    """For each bin of probability that has any cases."""

    predicted: Floats
    observed: Floats
    cases: Ints

    @property
    def error(self) -> float:
        return float(np.average(np.abs(self.predicted - self.observed), weights=self.cases))


@dataclass(frozen=True, slots=True)
class Accuracy:
    """None where the cases cannot tell."""

    base_rate: float
    auc: float | None
    flagged: float
    """The share of cases, those most at risk, that precision and recall are for."""
    precision: float
    recall: float | None
    calibration: Calibration | None


def accuracy_of(risks: Array, lost: Bools, *, probabilities: bool) -> Accuracy:
    """Measure scores that should be higher for what was `lost`. There must be some cases."""
    losses, flags = int(lost.sum()), max(round(_FLAGGED * len(lost)), 1)
    limit = np.partition(risks, -flags)[-flags]
    above, tied = risks > limit, risks == limit
    # The cases that tie at the limit share the remaining flags evenly.
    caught = float(lost[above].sum() + (flags - above.sum()) * lost[tied].mean())
    return Accuracy(
        losses / len(lost),
        float(roc_auc_score(lost, risks)) if 0 < losses < len(lost) else None,
        flags / len(lost),
        caught / flags,
        caught / losses if losses else None,
        _calibration(risks, lost) if probabilities else None,
    )


def _calibration(probabilities: Floats, lost: Bools) -> Calibration:
    _, bins, cases = np.unique(
        np.digitize(probabilities, _EDGES), return_inverse=True, return_counts=True
    )
    predicted, observed = (np.bincount(bins, each) / cases for each in (probabilities, lost))
    return Calibration(predicted, observed, cases)
