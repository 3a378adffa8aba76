"""The measurements of the paper's section 4.2, on any wiki."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints, Records, numbers_in
from graphmodel.history.contributors import NOBODY
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.scores import author_scores, ratio, sum_by, tally_of
from graphmodel.quwi.snapshots import page_snapshots, wiki_snapshots


@dataclass(frozen=True, slots=True)
class Correlation:
    scores: Floats
    outcomes: Floats
    tau: float | None
    """Kendall's τ-b. None where either side has only one value."""


@dataclass(frozen=True, slots=True)
class Evaluation:
    edits_per_contributor: Ints
    contribution_sizes: Ints
    anonymous_share: float | None
    """Of contributions of text."""
    final_survival: Correlation
    final_deleted: Correlation
    """A pair for each rated author: the share of her characters that survive, and the share of
    her contributions that are wholly deleted."""
    initial_survival: Correlation
    initial_deleted: Correlation
    """A pair for each contribution whose author was rated when she made it."""
    snapshots: Records
    pages: Ints
    page_scores: Floats
    """A row for each snapshot."""

    def final_scores(self, pages: Sequence[int]) -> Floats:
        """Of those of these pages that have words."""
        scores: Floats = self.page_scores[-1, np.isin(self.pages, pages)]
        return scores[~np.isnan(scores)]


def evaluate(journal: Journal, registered: Ints) -> Evaluation:
    """`registered` has the keys of those with accounts. Deletions are not counted as text."""
    activity, tally = journal.activity, tally_of(journal)
    people, edits = np.unique(activity.edits["person"], return_counts=True)
    people, edits = people[people != NOBODY], edits[people != NOBODY]
    text = ~activity.contributions["deletion"]
    made, written = activity.contributions["edit"][text], activity.contributions["size"][text]
    kept, keys = np.minimum(tally.sizes[text], written), activity.edits["person"][made]

    authors = numbers_in(people, keys)
    all_kept, all_written, deleted, contributions = (
        sum_by(authors, each, len(people) + 1)[:-1]
        for each in (kept, written, kept == 0, np.ones(len(kept)))
    )
    final = author_scores(journal, tally, people).scores
    initial = journal.standings["author_score"][made]
    moments, scores = page_snapshots(journal)
    return Evaluation(
        edits,
        written,
        float(np.isin(keys, registered, invert=True).mean()) if len(keys) else None,
        _correlation(final, ratio(all_kept, all_written)),
        _correlation(final, ratio(deleted, contributions)),
        _correlation(initial, kept / written),
        _correlation(initial, (kept == 0).astype(float)),
        wiki_snapshots(journal, moments, scores),
        activity.page_ids(),
        scores,
    )


def separation(higher: Floats, lower: Floats) -> float:
    """The chance that a page of one group outscores a page of the other. A tie counts half."""
    from scipy.stats import mannwhitneyu

    return float(mannwhitneyu(higher, lower, method="asymptotic")[0] / (len(higher) * len(lower)))


def _correlation(scores: Floats, outcomes: Floats) -> Correlation:
    from scipy.stats import kendalltau

    known = ~np.isnan(scores + outcomes)
    # Ranks would take rounding errors for differences between authors who are tied.
    scores, outcomes = scores[known].round(9), outcomes[known]
    varied = len(np.unique(scores)) > 1 and len(np.unique(outcomes)) > 1
    return Correlation(scores, outcomes, float(kendalltau(scores, outcomes)[0]) if varied else None)
