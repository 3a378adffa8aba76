"""Why a forecast is what it is, as statements of fact."""

import numpy as np

from graphmodel.arrays import Array
from graphmodel.forecast.signals import Wordings
from graphmodel.forecast.trees import Trees

_MOST_REASONS = 3
_LEAST_EFFECT = 0.05  # on the log odds


def reasons_for(model: Trees, signals: Array, wordings: Wordings) -> list[list[str]]:
    """For each row, what most moves it the way that it differs from the average."""
    names, effects = list(wordings), model.effects(signals)
    statements = [(at, say) for at, say in enumerate(wordings.values()) if callable(say)]
    topics = [[names[at] in (name, wordings[name]) for at, _ in statements] for name in names]
    effects = effects @ np.array(topics)
    effects *= np.sign(effects.sum(axis=1, keepdims=True))
    reasons = []
    for row, effect in zip(signals.tolist(), effects, strict=True):
        main = np.argsort(-effect, kind="stable")[:_MOST_REASONS]
        said = (statements[topic] for topic in main[effect[main] >= _LEAST_EFFECT])
        reasons.append(list(dict.fromkeys(say(row[at]) for at, say in said)))
    return reasons
