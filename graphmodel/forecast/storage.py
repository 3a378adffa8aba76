"""Models and signals as the graph keeps them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphmodel.arrays import Records, pack, unpack
from graphmodel.forecast.signals import KNOWN, REVISION_SIGNALS, WORD_SIGNALS
from graphmodel.forecast.trees import NODES, SPLITS, Trained, Trees

WORDS, UNDOING = "words", "undoing"
SIGNAL_NAMES = {WORDS: list(WORD_SIGNALS), UNDOING: list(REVISION_SIGNALS)}
"""By the name of the model."""

_WIDTHS = {"splits": SPLITS, "thresholds": SPLITS, "values": NODES}


def properties_of(trained: Trained) -> dict[str, Any]:
    lists = {
        name: np.ravel([getattr(model, name) for model in trained.models]).tolist()
        for name in _WIDTHS
    }
    biases = [model.bias for model in trained.models]
    return {"examples": trained.examples, "shortfall": trained.shortfall, "biases": biases, **lists}


def trained_from(stored: Mapping[str, Any]) -> Trained:
    models = [
        Trees(
            bias,
            *(
                np.reshape(stored[name], (len(stored["biases"]), -1, width))[number]
                for name, width in _WIDTHS.items()
            ),
        )
        for number, bias in enumerate(stored.get("biases", ()))
    ]
    return Trained(models, stored["examples"], stored.get("shortfall"))


def pack_known(known: Records) -> bytes:
    return pack([known])


def unpack_known(packed: bytes) -> Records:
    return unpack(packed, [KNOWN])[0]
