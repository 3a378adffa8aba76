import random

import numpy as np
import pytest

from graphmodel.forecast.counting import distinct_between
from graphmodel.forecast.facts import Facts
from graphmodel.forecast.samples import Stays, edits_ahead
from graphmodel.forecast.signals import REVISION_SIGNALS, WORD_SIGNALS
from graphmodel.forecast.words import word_signals
from tests.forecast.wikis import awkward, record
from tests.histories import DAY, A, B, C, D, history, part


def facts_of(*edits):
    return Facts.of(record([history(*edits)]))


def every_word(facts, revision):
    """The signals of each word that a revision has, in order of birth."""
    ledger = facts.record.ledger
    [position] = np.flatnonzero(ledger.revisions["id"] == revision)
    pages = ledger.revisions["page"]
    runs = np.flatnonzero(
        ledger.words.present_at(position) & (pages[ledger.words.origins] == pages[position])
    )
    signals = word_signals(ledger, facts.known, runs, np.full(len(runs), position))
    return np.repeat(signals, ledger.words.sizes[runs], axis=0)


@pytest.mark.parametrize("seed", range(6))
def test_cutting_the_history_after_a_revision_leaves_its_signals_unchanged(seed):
    pages, count_bots = awkward(seed), seed % 2 == 0
    whole = Facts.of(record(pages, count_bots=count_bots))
    stream = sorted(revision for page in pages for revision in page.revisions)
    for last in random.Random(seed).sample(stream, 12):
        kept = [(page, sum(r[:2] <= last[:2] for r in page.revisions)) for page in pages]
        earlier = [part(page, range(count)) for page, count in kept if count]
        cut = Facts.of(record(earlier, count_bots=count_bots))
        past = whole.before(whole.moments <= stream.index(last))

        assert cut.known.tolist() == past.known.tolist()
        assert cut.undoers.tolist() == past.undoers.tolist()
        assert every_word(cut, last.id).tolist() == every_word(whole, last.id).tolist()
        # Training samples from runs, so even their grouping must show nothing of the future.
        again = cut.before(np.ones(len(cut.known), np.bool_))
        assert again.record.ledger.words.sizes.tolist() == past.record.ledger.words.sizes.tolist()
        assert every_word(cut, last.id).tolist() == every_word(past, last.id).tolist()


def test_a_word_knows_who_kept_it_who_worked_near_it_and_who_fought_it():
    facts = facts_of(
        ("Ada", f"{A}\n{B}"),
        ("Ben", f"{A} Indeed.\n{B}"),
        ("192.0.2.1", f"{A} Indeed."),
        ("Cy", f"{A} Indeed.\n{B}"),
        ("Ben", f"{A} Indeed.\n{B}\n{C}"),
        ("192.0.2.2", ""),
        ("Cy", f"{A} Indeed.\n{B}\n{C}"),
    )
    signals = every_word(facts, 107)
    names = ("age", "seconds", "keepers", "neighbours", "removals", "unchallenged", "experience")
    calm, fought, young = signals[[0, 11, -1]][:, [list(WORD_SIGNALS).index(n) for n in names]]

    assert calm.tolist() == [6, 6 * DAY, 4, 1, 0, 6, 0]
    assert fought.tolist() == [6, 6 * DAY, 3, 1, 1, 3, 0]
    assert young.tolist() == [2, 2 * DAY, 2, 0, 0, 2, 1]


def test_an_author_s_record_has_only_what_had_been_undone_by_then():
    known = facts_of(
        ("Ada", A), ("Ben", f"{A} {B}"), ("Ben", f"{A} {B} {C}"), ("Ada", A), ("Ben", f"{A} {D}")
    ).known

    assert known["undone_share"].tolist() == [0, 0, 0, 0, 1]
    assert known["lost_share"].tolist() == [0, 0, 0, 0, 1]
    assert known["since_undone"].tolist() == [-1, -1, -1, -1, DAY]
    assert known["fold"][1] == known["fold"][2] != known["fold"][3]


@pytest.mark.parametrize(
    ("texts", "undone"),
    [
        pytest.param([A, f"{A} {B}", A], [1], id="revert"),
        pytest.param([A, f"{A} {B}", f"{C} {A} {B}", f"{C} {A}"], [1], id="undo past an edit"),
        pytest.param([A, f"{A} {B}", A, f"{A} {B}", A], [1, 3], id="the undoers stand"),
        pytest.param([A, f"{A} {B}", ""], [], id="blanking"),
        pytest.param([A, f"{A} Indeed", f"{A} {B} {C}"], [], id="rewriting"),
    ],
)
def test_what_counts_as_undone(texts, undone):
    facts = facts_of(*((f"Person {number}", text) for number, text in enumerate(texts)))

    assert np.flatnonzero(facts.undone()).tolist() == undone


def test_a_summary_is_measured_without_its_section_and_never_if_hidden():
    page = history(("Ada", A), ("Ben", B), ("Cy", C))
    page.revisions[1] = page.revisions[1]._replace(comment="/* Eels */ typo")
    page.revisions[2] = page.revisions[2]._replace(comment_hidden=True)

    assert Facts.of(record([page])).known["comment"].tolist() == [0, 4, -1]


@pytest.mark.parametrize("seed", range(3))
def test_drawn_words_are_in_their_edit_and_outcomes_match_the_text(seed):
    wiki = record(awkward(seed), count_bots=False)
    stays, ahead, last = Stays(wiki), edits_ahead(wiki, 3), wiki.edits.last
    runs, edits = stays.draw(ahead >= 0, 300)

    def present(at):
        return [wiki.ledger.words.present_at(p)[run] for run, p in zip(runs, at, strict=True)]

    assert all(present(last[edits]))
    assert stays.contain(runs, ahead[edits]).tolist() == present(last[ahead[edits]])
    assert {int(wiki.counted[edit + 1 : ahead[edit] + 1].sum()) for edit in edits} == {3}


def test_every_word_of_every_edit_is_as_likely_to_be_drawn():
    wiki = record([history(("Ada", A), ("Ben", f"{A} {B} {C}"), ("Cy", C))])
    _, edits = Stays(wiki).draw(np.ones(3), 58_000)

    assert np.bincount(edits) == pytest.approx([11_000, 35_000, 12_000], rel=0.03)


def test_distinct_values_are_counted_as_a_set_would():
    rng = np.random.default_rng(0)
    for size in (0, 1, 7, 8, 200):
        values = rng.integers(9, size=size)
        starts, stops = np.sort(rng.integers(size + 1, size=(2, 100)), axis=0)
        plain = [len({*values[a:b]}) for a, b in zip(starts, stops, strict=True)]

        assert distinct_between(values, starts, stops).tolist() == plain


def test_reasons_read_as_plain_statements():
    say = {**WORD_SIGNALS, **REVISION_SIGNALS}

    assert [say["age"](n) for n in (0, 1, 1200)] == [
        "written in this edit",
        "written 1 edit ago",
        "written 1,200 edits ago",
    ]
    assert say["keepers"](0) == "nobody has yet left it standing"
    assert say["pause"](7300) == "the page had been left alone for 2 hours"
    assert say["undone_share"](0.001) == "1% of the author's revisions had been undone"
