"""The risk that a revision is undone, always from a model that did not train on its edit."""

from collections.abc import Sequence

import numpy as np

from graphmodel.arrays import Floats, Records
from graphmodel.forecast.reasons import reasons_for
from graphmodel.forecast.signals import REVISION_SIGNALS, matrix_of
from graphmodel.forecast.trees import Trees


def undo_risks(models: Sequence[Trees], known: Records) -> Floats:
    """NaN if there are no models."""
    risks = np.full(len(known), np.nan)
    for fold, model in enumerate(models):
        own = known["fold"] == fold
        risks[own] = model.probabilities(matrix_of(known[own], REVISION_SIGNALS))
    return risks


def undo_reasons(models: Sequence[Trees], known: Records) -> list[list[str]]:
    signals = matrix_of(known, REVISION_SIGNALS)
    reasons = [reasons_for(model, signals, REVISION_SIGNALS) for model in models]
    return [reasons[int(fold)][row] for row, fold in enumerate(known["fold"].tolist())]
