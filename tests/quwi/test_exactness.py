import json
from functools import cache

import numpy as np
import pytest

from graphmodel import mapping
from graphmodel.ledgers import parts
from graphmodel.quwi import engine
from graphmodel.quwi import journal as journals
from graphmodel.quwi.activity import CONTRIBUTION, EDIT, MARK, Activity
from graphmodel.quwi.engine import score_activity, score_wiki
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.judgments import goodness_of, judgments_in, spans_of
from graphmodel.quwi.scores import author_scores, page_scores, reader_scores, tally_of
from graphmodel.quwi.snapshots import page_snapshots
from tests.quwi.generated import generated_wiki
from tests.quwi.reference import Reference

SEEDS = range(40)


def close(expected):
    # The square root in a goodness turns a rounding error of 1e-16 into one of 1e-8.
    return pytest.approx(np.array(expected, float), rel=1e-6, abs=1e-7, nan_ok=True)


def pairs(rated):
    return np.column_stack((rated.scores, rated.steadiness))


@cache
def scored(seed):
    record = generated_wiki(seed)
    return record, score_wiki(record)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("free_sweep", [-1e9, 0.0, 1e9], ids=["alone", "either", "swept"])
def test_the_engine_equals_the_long_sums(seed, free_sweep, monkeypatch):
    monkeypatch.setattr(engine, "_FREE_SWEEP", free_sweep)
    record = generated_wiki(seed)
    outcome, reference = score_wiki(record), Reference(record)
    standings = [reference.standings[edit] for edit in range(len(record.edits))]
    assert np.array(outcome.journal.standings.tolist()) == close(standings)
    assert pairs(outcome.authors) == close([reference.author(key) for key in record.people])
    assert pairs(outcome.readers) == close([reference.reader(key) for key in record.people])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("share", [0.5, 1])
def test_the_journal_gives_the_long_sums_at_any_moment(seed, share):
    record, outcome = scored(seed)
    journal, activity = outcome.journal, outcome.journal.activity
    count = max(1, int(share * len(record.edits)))
    reference = Reference(record, count)
    tally = tally_of(journal, activity.until(activity.chronology()[count - 1]))

    born = np.flatnonzero(tally.happened[activity.contributions["birth"]])
    expected = reference.contributions
    assert activity.contributions[born][["edit", "deletion", "size"]].tolist() == [
        (each.edit, each.deletion, each.written) for each in expected
    ]
    assert tally.sizes[born].tolist() == [each.size for each in expected]
    assert tally.readers[born].tolist() == [len(each.judgments) for each in expected]
    assert tally.rated.scores[born] == close([each.score for each in expected])
    assert tally.rated.steadiness[born] == close([each.steadiness for each in expected])
    assert tally.support[born] == close([each.support for each in expected])

    found = judgments_in(journal, tally.spans)
    columns = (found.contributions, found.edits, found.values, found.weights, found.changed)
    assert list(zip(*columns, strict=True)) == [
        (number, judgment.edit, judgment.value, judgment.weight, judgment.changed)
        for number, each in zip(born, expected, strict=True)
        for judgment in each.judgments.values()
    ]

    people = record.people[::-1]
    assert pairs(author_scores(journal, tally, people)) == close([*map(reference.author, people)])
    assert pairs(reader_scores(journal, tally, people)) == close([*map(reference.reader, people)])
    pages = np.unique(activity.edits["page"])
    assert page_scores(journal, tally).scores == close([*map(reference.page, pages)])


@pytest.mark.parametrize("seed", range(8))
def test_a_page_alone_gives_the_same_bits_as_the_whole_wiki(seed):
    journal = scored(seed)[1].journal
    packed = list(journal.packed_pages())
    assert list(Journal.from_pages(packed[1:]).packed_pages()) == packed[1:]
    alone = [tally_of(Journal.from_pages([page])) for page in packed]
    whole = tally_of(journal)
    assert np.array_equal(np.concatenate([each.support for each in alone]), whole.support)
    scores = np.concatenate([each.rated.scores for each in alone])
    assert np.array_equal(scores, whole.rated.scores, equal_nan=True)


@pytest.mark.parametrize("seed", range(12))
def test_a_few_pages_at_a_time_and_in_mapped_files_give_the_same_bits(seed, monkeypatch):
    record = generated_wiki(seed, pages=8)
    whole = score_wiki(record).journal
    moments, scores = page_snapshots(whole)
    plain = [page_scores(whole, tally_of(whole, whole.activity.until(m))).scores for m in moments]
    monkeypatch.setattr(parts, "_EVENTS_AT_ONCE", 1 + 10 * seed)
    monkeypatch.setattr(journals, "_ROWS_AT_ONCE", 1 + 10 * seed)
    monkeypatch.setattr(mapping, "MAPPED_BYTES", 64)

    pieces = [part.journal for part in score_wiki(record).parts()]

    assert len(pieces) > 1
    assert [page for each in pieces for page in each.packed_pages()] == [*whole.packed_pages()]
    assert np.array_equal(page_snapshots(whole)[1], scores, equal_nan=True)
    assert scores == close(plain)


def test_the_judgments_of_one_contribution_are_those_among_all():
    journal = scored(0)[1].journal
    spans = tally_of(journal).spans
    every = judgments_in(journal, spans)
    for number in range(len(journal.activity.contributions)):
        one = judgments_in(journal, spans_of(journal.activity, spans.readings, number))
        for column in ("edits", "values", "weights", "changed"):
            assert np.array_equal(
                getattr(one, column), getattr(every, column)[every.contributions == number]
            )


def readersourcing(case, scale=10**6):
    """Each paper is a page of one contribution, which a judgment resizes to its value."""
    authors = {
        paper: -1 - a for a, papers in enumerate(case["papers_of_author"]) for paper in papers
    }
    edits, contributions, marks = [], [], []
    for paper, author in sorted(authors.items()):
        contributions.append((len(edits), len(edits), scale, False))
        steps = [(-1, author, 1.0)]
        steps += [
            (time, r + 1, j) for time, (r, p, j) in enumerate(case["judgments"]) if p == paper
        ]
        for time, person, value in steps:
            marks.append((paper, len(edits), round(value * scale)))
            edits.append((paper, len(edits), time, person, 0, len(edits), True))
    tables = zip((edits, contributions, marks), (EDIT, CONTRIBUTION, MARK), strict=True)
    return Activity(*(np.array(rows, dtype) for rows, dtype in tables))


def test_the_vectors_of_readersourcing_are_matched(shared):
    cases = json.loads((shared / "cases" / "mizzaro-vectors.json").read_text())["cases"]
    assert len(cases) == 8
    for case in cases:
        outcome = score_activity(readersourcing(case), attention=0.5)
        tally = tally_of(outcome.journal)
        judgments = judgments_in(outcome.journal, tally.spans)
        goodness = goodness_of(judgments.values, tally.rated.scores[judgments.contributions])
        in_order = np.argsort(outcome.journal.activity.edits["time"][judgments.edits])
        found = {
            "paper_score": np.nan_to_num(tally.rated.scores),
            "paper_steadiness": tally.rated.steadiness,
            "goodness": goodness[in_order],
        }
        for name, values in found.items():
            assert values == pytest.approx(case["expected"][name], abs=1e-6), case["name"]
        for place, key in enumerate(outcome.people):
            role, rated, number = (
                ("reader", outcome.readers, key - 1)
                if key > 0
                else ("author", outcome.authors, -1 - key)
            )
            expected = [
                case["expected"][f"{role}_{name}"][number] for name in ("score", "steadiness")
            ]
            found = [rated.scores[place], rated.steadiness[place] / (1 if key > 0 else 10**6)]
            assert found == pytest.approx(expected, abs=1e-6), case["name"]
