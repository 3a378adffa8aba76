"""The scores that a journal gives at any moment. Unrated is NaN."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Array, Bools, Floats, Ints, numbers_in, owners_of
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.judgments import Spans, goodness_of, readings_of, spans_of

FIRST_READER_SCORE = 1e-6
LEAST_READER_SCORE = 1e-12


@dataclass(frozen=True, slots=True)
class Rated:
    """The scores of several contributions, authors or readers: weighted means, with the weights."""

    scores: Floats
    steadiness: Floats

    @classmethod
    def of(cls, totals: Floats, steadiness: Floats) -> Self:
        return cls(np.clip(ratio(totals, steadiness), 0, 1), steadiness)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        scores = np.array([part.scores for part in parts]).ravel()
        return cls(scores, np.array([part.steadiness for part in parts]).ravel())

    def __add__(self, other: Self) -> Self:
        """The same people's scores over the pages of both."""
        return self.of(self.totals + other.totals, self.steadiness + other.steadiness)

    @property
    def totals(self) -> Floats:
        return np.nan_to_num(self.scores) * self.steadiness


@dataclass(frozen=True, slots=True)
class Tally:
    """Every contribution of a journal at one moment."""

    happened: Bools
    spans: Spans
    rated: Rated
    readers: Ints
    sizes: Ints
    support: Floats
    """The paper's unbounded word score x. It means nothing for a deletion."""


@dataclass(frozen=True, slots=True)
class PageScores:
    """Means over each page's characters."""

    scores: Floats
    support: Floats
    characters: Floats


def tally_of(journal: Journal, happened: Bools | None = None) -> Tally:
    """The state after the edits that `happened`: all, or any number of each page's first."""
    activity, standings = journal.activity, journal.standings
    happened = np.ones(len(standings), np.bool_) if happened is None else happened
    spans = spans_of(activity, readings_of(activity, happened))

    def total(of_spans: Array) -> Floats:
        return sum_by(spans.contributions, of_spans, len(activity.contributions))

    reader_scores = standings["reader_score"]
    closer = spans.attended * reader_scores[spans.readings][spans.starts]
    votes = journal.attention * spans.sums(reader_scores) + (1 - journal.attention) * closer
    credit = total(spans.sums(standings["reader_credit"]) * (spans.values > 0))
    return Tally(
        happened,
        spans,
        Rated.of(total(votes * spans.values), total(votes)),
        total(spans.ends - spans.starts).astype(np.int64),
        activity.sizes(happened),
        standings["author_credit"][activity.contributions["edit"]] + credit,
    )


def word_scores(support: Floats) -> Floats:
    """The unbounded word score, brought between 0 and 1."""
    return support / (1 + support)


def support_of_words(journal: Journal, tally: Tally, origins: Ints) -> Floats:
    """From the position of each word's origin, in the journal of one page.

    It is NaN for words that came and went within one edit, and so were never a contribution.
    """
    activity = journal.activity
    text = ~activity.contributions["deletion"]
    of_edits = np.full(len(activity.edits), np.nan)
    of_edits[activity.contributions["edit"][text]] = tally.support[text]
    return of_edits[np.searchsorted(activity.edits["position"], origins)]


def block_score(values: Floats, characters: Ints) -> float | None:
    """The mean over the characters of those words that have a value."""
    known = ~np.isnan(values)
    return float(np.average(values[known], weights=characters[known])) if known.any() else None


def page_scores(journal: Journal, tally: Tally) -> PageScores:
    contributions, offsets = journal.activity.contributions, journal.activity.page_offsets()
    pages = owners_of(offsets)[contributions["edit"]]
    standing = tally.sizes * ~contributions["deletion"]
    characters, scores, support = (
        sum_by(pages, standing * each, len(offsets) - 1)
        for each in (1.0, word_scores(tally.support), tally.support)
    )
    return PageScores(ratio(scores, characters), ratio(support, characters), characters)


def author_scores(journal: Journal, tally: Tally, people: Ints) -> Rated:
    """For distinct keys. The journal must have every page that they wrote on."""
    activity = journal.activity
    authors = numbers_in(people, activity.edits["person"])[activity.contributions["edit"]]
    totals, steadiness = (
        sum_by(authors, activity.contributions["size"] * each, len(people) + 1)[:-1]
        for each in (tally.rated.totals, tally.rated.steadiness)
    )
    return Rated.of(totals, steadiness)


def reader_scores(journal: Journal, tally: Tally, people: Ints) -> Rated:
    """For distinct keys. The journal must have every page that they read."""
    readers = numbers_in(people, journal.activity.edits["person"])
    readings = tally.spans.readings
    spans = spans_of(journal.activity, readings[readers[readings] < len(people)])
    weights = tally.rated.steadiness[spans.contributions]
    goodness = goodness_of(spans.values, tally.rated.scores[spans.contributions])
    totals, steadiness = (
        sum_by(readers[spans.readings], spans.spread(each), len(people))
        for each in (weights * goodness, weights)
    )
    return Rated.of(totals, steadiness)


def sum_by(groups: Ints, values: Array, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def ratio(totals: Array, weights: Array) -> Floats:
    quotients: Floats = np.divide(
        totals, weights, out=np.full(len(weights), np.nan), where=weights > 0
    )
    return quotients
