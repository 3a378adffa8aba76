import numpy as np
import pytest

from graphmodel.errors import InputError
from graphmodel.forecast import training
from graphmodel.forecast.accuracy import accuracy_of
from graphmodel.forecast.backtest import Predictor, backtest
from graphmodel.forecast.facts import Facts
from graphmodel.forecast.fitting import fit_classifier, trees_of
from graphmodel.forecast.risks import undo_reasons, undo_risks
from graphmodel.forecast.storage import properties_of, trained_from
from graphmodel.forecast.trees import Trained
from tests.forecast.wikis import patrolled, record
from tests.histories import A, B, history


@pytest.fixture(scope="module")
def facts():
    return Facts.of(record(patrolled()))


def test_stored_numbers_predict_what_scikit_learn_does():
    rng = np.random.default_rng(0)
    signals = rng.integers(20, size=(3000, 5)).astype(np.float32) / 7
    outcomes = rng.random(3000) < signals[:, 0] * signals[:, 3] / 8
    classifier = fit_classifier(signals, outcomes, [0] * 5)
    [trees] = trained_from(properties_of(Trained([trees_of(classifier)], 1))).models
    probabilities, effects = trees.probabilities(signals), trees.effects(signals)

    assert probabilities == pytest.approx(classifier.predict_proba(signals)[:, 1])
    average = trees.bias + trees.values[:, 0].sum()
    assert average + effects.sum(axis=1) == pytest.approx(classifier.decision_function(signals))
    assert {*np.abs(effects).sum(axis=0).argsort()[-2:]} == {0, 3}


def test_risk_follows_the_wiki_s_pattern_and_says_why(facts):
    models = training.train_undoing(facts).models
    risks, visitors = undo_risks(models, facts.known), facts.known["unregistered"] > 0

    assert risks[visitors].mean() == pytest.approx(0.9, abs=0.1)
    assert risks[~visitors].mean() < 0.03
    assert all("author" in reasons[0] for reasons in undo_reasons(models, facts.known[visitors]))


def test_an_edit_s_own_outcome_has_no_part_in_its_risk(facts):
    own = facts.known["fold"] == 0
    spared = Facts(facts.record, facts.known, np.where(own, -1, facts.undoers), facts.moments)
    before, after = (
        undo_risks(training.train_undoing(each).models, facts.known) for each in (facts, spared)
    )

    assert before[own].tolist() == after[own].tolist()
    assert np.abs(before - after)[~own].max() > 0.2


def test_the_backtest_beats_the_baselines_where_there_is_a_pattern(facts):
    results = backtest(facts.record, 3, periods=2)
    auc = {(r.question, r.predictor): r.accuracy.auc for r in results if r.blankings}

    assert auc["revision undone", Predictor.FORECAST] > 0.95
    for question in ("word gone next edit", "word gone in 3 edits"):
        forecast, *baselines = (auc[question, predictor] for predictor in Predictor)
        assert forecast > max(baselines) > 0.5


def test_a_small_wiki_says_what_it_lacks():
    small = record([history(("Ada", A), ("Ben", B))])
    lack = "it needs 100 edits that have had a later edit on their page, and has 1."

    assert training.train_words(Facts.of(small), 1).shortfall.endswith(lack)
    for wiki in (small, record([])):
        with pytest.raises(InputError, match="Load more history"):
            backtest(wiki, 1)


def test_accuracy_on_a_worked_example():
    # 34 of 1,000 are flagged: the 20 highest, and 14 of the 28 that tie.
    risks = np.repeat([0.75, 0.5, 0.01], [20, 28, 952])
    lost = np.repeat([True, False] * 3, [15, 5, 14, 14, 11, 941])
    accuracy = accuracy_of(risks, lost, probabilities=True)

    assert (accuracy.base_rate, accuracy.precision, accuracy.recall) == (0.04, 22 / 34, 22 / 40)
    assert accuracy.calibration.error == pytest.approx((11 - 0.01 * 952) / 1000)


def test_a_large_wiki_learns_from_whole_pages_of_a_sample(facts, monkeypatch):
    every = training.lessons_in(facts)
    monkeypatch.setattr(training, "_MOST_LESSONS", 200)
    sampled, pages = training.lessons_in(facts), facts.record.ledger.revisions["page"]
    chosen = np.unique(pages[sampled])

    assert len(chosen) == 2
    assert np.array_equal(sampled, every & np.isin(pages, chosen))
    assert training.train_words(facts.before(sampled), 3).models
