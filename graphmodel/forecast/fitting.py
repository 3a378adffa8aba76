"""Fit trees with scikit-learn, which is slow to import, and copy out their numbers."""

from collections.abc import Sequence

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from graphmodel.arrays import Array, Bools
from graphmodel.forecast.trees import DEPTH, NODES, SPLITS, Trees


def fit_classifier(
    signals: Array, outcomes: Bools, trends: Sequence[int]
) -> HistGradientBoostingClassifier:
    """`trends` has 1 for each signal that can only raise the odds, -1 if only lower, else 0."""
    classifier = HistGradientBoostingClassifier(
        max_iter=40,
        learning_rate=0.2,
        max_depth=DEPTH,
        max_bins=63,
        max_features=0.4,
        min_samples_leaf=int(np.clip(len(outcomes) // 100, 5, 50)),
        l2_regularization=10,
        monotonic_cst=trends,
        early_stopping=False,
        random_state=0,
    )
    # Trees this small gain nothing from threads, which spin while Neo4j needs the cores.
    with threadpool_limits(1, "openmp"):
        return classifier.fit(signals, outcomes)


def trees_of(classifier: HistGradientBoostingClassifier) -> Trees:
    # scikit-learn has no public way to these; a test holds the copy equal to its predictions.
    fitted = [predictor.nodes.tolist() for (predictor,) in classifier._predictors]
    fields = classifier._predictors[0][0].nodes.dtype.names
    splits, thresholds = np.zeros((len(fitted), SPLITS), np.int64), np.zeros((len(fitted), SPLITS))
    values = np.zeros((len(fitted), NODES))

    def copy(tree: int, source: int, place: int) -> None:
        node = dict(zip(fields, fitted[tree][source], strict=True))
        values[tree, place] = node["value"]
        if place >= SPLITS:
            return
        # A leaf that is not at the bottom stands for both of its children.
        children = (source, source) if node["is_leaf"] else (node["left"], node["right"])
        for side, child in enumerate(children, 1):
            copy(tree, child, 2 * place + side)
        if not node["is_leaf"]:
            splits[tree, place] = node["feature_idx"]
            thresholds[tree, place] = node["num_threshold"]
            share = fitted[tree][children[0]][fields.index("count")] / node["count"]
            left, right = values[tree, 2 * place + 1 : 2 * place + 3]
            values[tree, place] = share * left + (1 - share) * right

    for tree in range(len(fitted)):
        copy(tree, 0, 0)
    return Trees(float(classifier._baseline_prediction.item()), splits, thresholds, values)
