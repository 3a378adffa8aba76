"""Learn both forecasts from a wiki's record, or say why it is too small for that."""

from collections.abc import Mapping

import numpy as np

from graphmodel.arrays import Array, Bools, evenly_spread, offsets_of
from graphmodel.forecast.facts import Facts
from graphmodel.forecast.samples import Stays, edits_ahead
from graphmodel.forecast.signals import FOLDS, REVISION_SIGNALS, WORD_SIGNALS, matrix_of
from graphmodel.forecast.trees import Trained, Trees
from graphmodel.forecast.words import word_signals

LEAST_EXAMPLES = 100
LEAST_OF_EACH = 10
"""Edits with a known outcome that a model needs: in all, and with each of the two outcomes."""

_SHORT_PAGE = 1_000  # words
_MOST_REVISIONS = 12_000
_MOST_LESSONS = 200_000  # revisions: many times what the samples need
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing, since neighbouring pages are alike
_STEADY_BITS = 6  # the models change each time that the wiki has grown by 2 or 3%

# Where the direction is plain, noise must not reverse it, or the reasons would be nonsense.
_BAD_SIGNS = {
    "unregistered", "undone_share", "lost_share", "peers_undone", "page_undos", "skirmish",
    "churn", "removals", "dispute", "erosion",
}  # fmt: skip
_GOOD_FOR_WORDS = {
    "age", "seconds", "seniority", "keepers", "unchallenged", "calm", "experience", "comment",
    "page_words",
}  # fmt: skip
_WORD_TRENDS = [(name in _GOOD_FOR_WORDS) - (name in _BAD_SIGNS) for name in WORD_SIGNALS]
_UNDO_TRENDS = [int(name in _BAD_SIGNS) for name in REVISION_SIGNALS]


def train_words(facts: Facts, horizon: int) -> Trained:
    """The model of whether a word is on the page `horizon` edits later."""
    record, stays = facts.record, Stays(facts.record)
    ahead, last = edits_ahead(record, horizon), record.edits.last
    # Words go by the paragraph, so the evidence is in edits: each weighs alike, however long its
    # page. Young words, which are most at risk, are drawn more often. These choices depend on
    # signals alone, so they do not disturb the calibration.
    weights = (ahead >= 0) / np.maximum(record.ledger.revisions["words"][last], _SHORT_PAGE)
    drawn = (
        stays.draw(weights, 14_000),
        stays.draw_young(ahead >= 0, 4_000, edits=10),
        stays.draw_young(ahead >= 0, 3_000, edits=1),
    )
    runs, edits = (np.concatenate(column) for column in zip(*drawn, strict=True))
    lasted, examples = stays.contain(runs, ahead[edits]), int(np.count_nonzero(weights))
    losses, keeps = (len(np.unique(edits[lasted == each])) for each in (False, True))
    later = f"{horizon} later edits" if horizon > 1 else "a later edit"
    needs = {
        f"edits that have had {later} on their page": (examples, LEAST_EXAMPLES),
        "edits whose text went on to lose words": (losses, LEAST_OF_EACH),
        "edits whose text went on to keep words": (keeps, LEAST_OF_EACH),
    }
    if shortfall := _shortfall(needs):
        return Trained([], examples, shortfall)
    signals = word_signals(record.ledger, facts.known, runs, last[edits])
    return Trained([_fit(signals, lasted, _WORD_TRENDS)], examples)


def train_undoing(facts: Facts, *, cross_fit: bool = True) -> Trained:
    """Models of whether a revision is undone. If cross-fitted, model f never sees fold f."""
    settled, edits = np.flatnonzero(facts.settled()), facts.record.edits.of_position
    examples = len(np.unique(edits[settled]))
    positions = settled[evenly_spread(len(settled), _MOST_REVISIONS)]
    undone, known = facts.undone()[positions], facts.known[positions]
    parts = [known["fold"] != fold for fold in (range(FOLDS) if cross_fit else [None])]
    undos, others = (
        min(len(np.unique(edits[positions[part & (undone == each)]])) for part in parts)
        for each in (True, False)
    )
    needs = {
        "edits that have had time to be undone": (examples, LEAST_EXAMPLES),
        "undone edits for each model": (undos, LEAST_OF_EACH),
        "standing edits for each model": (others, LEAST_OF_EACH),
    }
    if shortfall := _shortfall(needs):
        return Trained([], examples, shortfall)
    signals = matrix_of(known, REVISION_SIGNALS)
    models = [_fit(signals[part], undone[part], _UNDO_TRENDS) for part in parts]
    return Trained(models, examples)


def lessons_in(facts: Facts) -> Bools:
    """The revisions to train on: all but the newest few, so that most updates need no training.

    Of a large wiki, those of a sample of its pages.
    """
    count = len(facts.known)
    step = 1 << max(count.bit_length() - _STEADY_BITS, 0)
    old, ledger = facts.moments < count - count % step, facts.record.ledger
    offsets = ledger.page_offsets()
    order = np.argsort(ledger.page_ids().astype(np.uint64) * _SCATTER)
    sampled = np.empty(len(order), np.bool_)
    sampled[order] = offsets_of(np.diff(offsets_of(old)[offsets])[order])[:-1] < _MOST_LESSONS
    return old & np.repeat(sampled, np.diff(offsets))


def _shortfall(needs: Mapping[str, tuple[int, int]]) -> str | None:
    lacks = (
        f"The wiki is too small to learn from: it needs {least} {what}, and has {found}."
        for what, (found, least) in needs.items()
        if found < least
    )
    return next(lacks, None)


def _fit(signals: Array, outcomes: Bools, trends: list[int]) -> Trees:
    # Imported here, so that a wiki too small to learn from never pays for scikit-learn.
    from graphmodel.forecast.fitting import fit_classifier, trees_of

    return trees_of(fit_classifier(signals, outcomes, trends))
