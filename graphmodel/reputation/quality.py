"""Imputed quality: text is as good as its authors' edit survival rates (Kramer et al., 4.4)."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints
from graphmodel.reputation.stars import DIGITS

LEAST_COVERAGE = 0.5


@dataclass(frozen=True, slots=True)
class Qualities:
    """For each of several texts. NaN is unrated."""

    scores: Floats
    """The mean rate over the words whose authors are rated."""
    coverage: Floats
    """The share of words whose authors are rated; 0 for a text without words."""

    @property
    def starred_scores(self) -> Floats:
        """Those that earn stars. A page that a newcomer has mostly replaced must lose them."""
        return np.where(self.coverage >= LEAST_COVERAGE, self.scores, np.nan)


def impute_quality(rates: Floats, words: Ints, texts: Ints, count: int) -> Qualities:
    """The quality of `count` texts, from stretches of `words` with one rate and in one text."""
    rated_words = words * ~np.isnan(rates)
    covered = np.bincount(texts, rated_words, count)
    totals = np.bincount(texts, rated_words * np.nan_to_num(rates), count)
    scores = totals / np.where(covered > 0, covered, np.nan)
    return Qualities(
        scores.round(DIGITS), covered / np.maximum(np.bincount(texts, words, count), 1)
    )
