"""Train on the past and test on the future, beside three baselines.

The later half of the history is cut into periods. Each is forecast by models that were trained on
the record as it stood before that period, as a wiki that is scored from time to time would be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

import numpy as np

from graphmodel.arrays import Array, Bools, Ints
from graphmodel.errors import InputError
from graphmodel.forecast.accuracy import Accuracy, accuracy_of
from graphmodel.forecast.baselines import imputed_qualities, quwi_supports
from graphmodel.forecast.changes import is_blanking
from graphmodel.forecast.facts import Facts
from graphmodel.forecast.samples import Stays, edits_ahead
from graphmodel.forecast.signals import REVISION_SIGNALS, WORD_SIGNALS, matrix_of, words_before
from graphmodel.forecast.training import train_undoing, train_words
from graphmodel.forecast.trees import Trees
from graphmodel.forecast.words import word_signals
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.engine import score_wiki

PERIODS = 10
_WORDS = 400_000
_Cases = dict[str, Array]
"""Parallel arrays: one for each `Predictor`, and `lost` and `blanked`."""


class Predictor(StrEnum):
    FORECAST = "forecast"
    AGE = "age"
    IMPUTED_QUALITY = "imputed quality"
    QUWI = "QuWi word score"


@dataclass(frozen=True, slots=True)
class Result:
    horizon: int | None
    """How many edits ahead words are forecast; None for the undoing of revisions."""
    blankings: bool
    """Whether the cases include those that a page blanking decided."""
    predictor: Predictor
    accuracy: Accuracy

    @property
    def question(self) -> str:
        if self.horizon is None:
            return "revision undone"
        return "word gone " + (f"in {self.horizon} edits" if self.horizon > 1 else "next edit")


def backtest(record: WikiRecord, k: int, periods: int = PERIODS) -> list[Result]:
    """Test the forecasts of words one edit and `k` edits ahead, and of undoing."""
    facts, count = Facts.of(record), len(record.ledger.revisions)
    future, shortfall = _Future(facts, count // 2), None
    found: dict[int | None, list[_Cases]] = {horizon: [] for horizon in (1, k, None)}
    for start, stop in pairwise(np.unique(np.linspace(count // 2, count, periods + 1, dtype=int))):
        past, period = facts.before(facts.moments < start), future.between(start, stop)
        for horizon, cases in found.items():
            trained = (
                train_words(past, horizon) if horizon else train_undoing(past, cross_fit=False)
            )
            shortfall = trained.shortfall or shortfall
            cases += (
                future.words(model, horizon, past, period)
                if horizon
                else future.revisions(model, period)
                for model in trained.models
            )
    results = [result for each in found.items() for result in _results(*each)]
    if not results:
        reason = shortfall or "The later half of the history has no edits with a known outcome."
        raise InputError(f"{reason} Load more history to evaluate the forecast.")
    return results


class _Future:
    """The whole record, from which test cases come with their signals and outcomes."""

    def __init__(self, facts: Facts, start: int) -> None:
        self._facts, self._stays = facts, Stays(facts.record)
        self._journal = score_wiki(facts.record).journal
        self._tested = facts.moments >= start

    def between(self, start: int, stop: int) -> Bools:
        return (start <= self._facts.moments) & (self._facts.moments < stop)

    def words(self, model: Trees, horizon: int, past: Facts, period: Bools) -> _Cases:
        record, last = self._facts.record, self._facts.record.edits.last
        revisions, ahead = record.ledger.revisions[last], edits_ahead(record, horizon)
        sizes = revisions["words"] * (ahead >= 0)
        share = sizes[period[last]].sum() / max(sizes[self._tested[last]].sum(), 1)
        runs, edits = self._stays.draw(period[last] & (ahead >= 0), round(_WORDS * share))
        signals = word_signals(record.ledger, self._facts.known, runs, last[edits])
        happened = self._facts.moments < len(past.moments)
        return {
            "lost": ~self._stays.contain(runs, ahead[edits]),
            "blanked": is_blanking(revisions["words"][edits], revisions[ahead[edits]]),
            Predictor.FORECAST: 1 - model.probabilities(signals),
            Predictor.AGE: signals[:, list(WORD_SIGNALS).index("age")],
            Predictor.IMPUTED_QUALITY: imputed_qualities(record, past.record, runs),
            Predictor.QUWI: quwi_supports(record, self._journal, happened, runs),
        }

    def revisions(self, model: Trees, period: Bools) -> _Cases:
        facts = self._facts
        tested = facts.settled() & period
        known, revisions = facts.known[tested], facts.record.ledger.revisions[tested]
        return {
            "lost": facts.undone()[tested],
            "blanked": is_blanking(words_before(known), revisions),
            Predictor.FORECAST: model.probabilities(matrix_of(known, REVISION_SIGNALS)),
        }


def _results(horizon: int | None, periods: list[_Cases]) -> Iterator[Result]:
    if not periods:
        return
    cases = {name: np.concatenate([period[name] for period in periods]) for name in periods[0]}
    risks = {Predictor.FORECAST: cases[Predictor.FORECAST]} | {
        baseline: -_ranks(cases[baseline], cases[Predictor.AGE])
        for baseline in Predictor
        if horizon and baseline is not Predictor.FORECAST
    }
    for blankings in (True, False):
        among = blankings | ~cases["blanked"]
        for predictor, risk in risks.items() if among.any() else ():
            forecast = predictor is Predictor.FORECAST
            accuracy = accuracy_of(risk[among], cases["lost"][among], probabilities=forecast)
            yield Result(horizon, blankings, predictor, accuracy)


def _ranks(scores: Array, ages: Array) -> Ints:
    """Age breaks ties, or a baseline would know nothing of the words written since it was taken."""
    ranks: Ints = np.unique(scores, return_inverse=True)[1] << 32 | ages.astype(np.int64)
    return ranks
