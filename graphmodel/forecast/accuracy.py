"""How well scores tell what lasted from what did not."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import roc_auc_score

from graphmodel.arrays import Array, Bools, Floats, Ints

FLAGGED = 0.034
"""The share of text that WikiTrust is reported to flag, so that the figures can stand together."""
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
    """The share of cases that were lost: words deleted, or revisions undone."""
    auc: float | None
    precision: float
    recall: float | None
    """These two are for flagging the share `FLAGGED` of cases that are most at risk."""
    calibration: Calibration | None


def accuracy_of(safety: Array, lasted: Bools, *, probabilities: bool) -> Accuracy:
    """Measure scores that should be higher for what `lasted`. There must be some cases."""
    losses, wanted = np.count_nonzero(~lasted), max(round(FLAGGED * len(lasted)), 1)
    limit = np.partition(safety, wanted - 1)[wanted - 1]
    below, tied = safety < limit, safety == limit
    # The cases that tie at the limit share the remaining flags evenly.
    caught = np.sum(~lasted[below]) + (wanted - below.sum()) * np.mean(~lasted[tied])
    return Accuracy(
        losses / len(lasted),
        float(roc_auc_score(lasted, safety)) if 0 < losses < len(lasted) else None,
        float(caught / wanted),
        float(caught / losses) if losses else None,
        _calibration(safety, lasted) if probabilities else None,
    )


def _calibration(probabilities: Floats, lasted: Bools) -> Calibration:
    _, bins, cases = np.unique(
        np.digitize(probabilities, _EDGES), return_inverse=True, return_counts=True
    )
    predicted, observed = (np.bincount(bins, each) / cases for each in (probabilities, lasted))
    return Calibration(predicted, observed, cases)
