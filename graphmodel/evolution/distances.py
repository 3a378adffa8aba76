"""The paper's two distances between sets of phrases."""

from enum import StrEnum

import numpy as np

from graphmodel.arrays import Floats
from graphmodel.similarity import Overlap


class Metric(StrEnum):
    CITY_BLOCK = "city-block"
    JACCARD = "jaccard"

    def of(self, overlap: Overlap) -> Floats:
        if self is Metric.JACCARD:
            return 1 - overlap.jaccard
        return overlap.city_block.astype(np.float64)
