"""The paper's figures, and the rules around them, from text through the real tracker."""

import numpy as np
import pytest

from graphmodel.ledgers.analysis import analyse
from graphmodel.ledgers.ledger import Ledger
from graphmodel.quwi.engine import score_wiki
from graphmodel.quwi.judgments import judgments_in
from graphmodel.quwi.scores import page_scores, tally_of
from graphmodel.settings import ScoringSettings
from tests.histories import A, B, C, D, history
from tests.quwi.generated import record_of


def letters(text):
    return sum(character.isalnum() for character in text)


def journal_of(*edits, **settings):
    ledger = Ledger.join([analyse(history(*edits)).ledger])
    return score_wiki(record_of(ledger, ScoringSettings(**settings))).journal


def judged(*edits, **settings):
    """{(reader, author, kind of contribution): (value, weight)}"""
    journal = journal_of(*edits, **settings)
    found = judgments_in(journal, tally_of(journal).spans)
    names = [edits[position][0] for position in journal.activity.edits["position"]]
    contributions = journal.activity.contributions[found.contributions]
    return {
        (names[edit], names[each["edit"]], "deletion" if each["deletion"] else "text"): (value, w)
        for edit, each, value, w in zip(
            found.edits, contributions, found.values, found.weights, strict=True
        )
    }


KEPT = letters(A) / letters(A + B)


def test_figure_4_deleting_part_of_a_contribution_judges_it_by_what_is_left():
    assert judged(("a", f"{A} {B}"), ("r", A)) == {("r", "a", "text"): (KEPT, 1)}


def test_figure_5_reinserting_gives_the_deleter_0_and_the_writer_1():
    assert judged(("a", f"{A} {B}"), ("r1", A), ("r2", f"{A} {B}")) == {
        ("r1", "a", "text"): (KEPT, 1),
        ("r2", "a", "text"): (1, 1),
        ("r2", "r1", "deletion"): (0, 1),
    }


def test_figure_6_text_far_from_the_edit_is_judged_with_less_weight():
    edits = [("a1", A), ("a2", f"{A}\n\n{B}"), ("r3", f"{A} {C}\n\n{B}")]
    found = judged(*edits, attention=0.3)
    assert (found["r3", "a1", "text"], found["r3", "a2", "text"]) == ((1, 1), (1, 0.3))


def test_a_move_keeps_the_author_and_has_the_movers_attention():
    long = f"{A} {B}"
    found = judged(("a", long), ("b", f"{long}\n\n{C}"), ("mover", f"{C}\n\n{long}"), ("r", D))
    assert found["mover", "b", "text"] == (1, 1)
    assert ("r", "mover", "text") not in found


def test_later_editors_go_on_judging_reverted_text():
    found = judged(("a", A), ("vandal", B), ("patroller", A), ("r", f"{A}\n\n{C}"))
    assert found["r", "vandal", "text"] == found["r", "vandal", "deletion"] == (0, 0.5)
    assert found["r", "patroller", "deletion"] == (1, 0.5)


def test_a_newer_judgment_replaces_the_older_and_nobody_judges_her_own():
    found = judged(("a", f"{A} {B}"), ("r", A), ("a", f"{A} {B}"), ("r", f"{A} {B}\n\n{C}"))
    assert found == {("a", "r", "deletion"): (0, 1), ("r", "a", "text"): (1, 0.5)}


def test_text_that_its_author_took_back_is_hers_once_restored():
    assert judged(("a", A), ("a", ""), ("r", A)) == {("r", "a", "text"): (1, 1)}


def test_hidden_authors_are_separate_people():
    journal = journal_of((None, A), (None, f"{A} {B}"), (None, f"{A} {B} {C}"))
    assert tally_of(journal).readers.tolist() == [2, 1, 0]


@pytest.mark.parametrize("edits", [[("a", "")], [("a", None)], [("a", A), ("b", "")]])
def test_a_page_without_words_has_no_score(edits):
    journal = journal_of(*edits)
    assert np.isnan(page_scores(journal, tally_of(journal)).scores).all()
