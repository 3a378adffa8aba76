"""The passes over arrays, against the rules applied to plain sets, one revision at a time."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pytest

from graphmodel.reputation.ages import word_ages
from graphmodel.reputation.authors import reputations_of, writers_of
from graphmodel.reputation.readership import readership_of
from tests.quwi.generated import generated_wiki

SEEDS = range(25)


def contents(record, runs):
    """The set of runs in each revision."""
    pages, sets = record.ledger.revisions["page"], []
    for position, page in enumerate(pages):
        present = runs.present_at(position) & (pages[runs.origins] == page)
        sets.append(set(np.flatnonzero(present).tolist()))
    return sets


def plain_rates(record, k):
    ledger, edits = record.ledger, record.edits
    texts, pages = contents(record, ledger.phrases), ledger.revisions["page"]
    fates, later = defaultdict(list), Counter()
    for run, origin in enumerate(ledger.phrases.origins):
        on_page = [edit for edit, last in enumerate(edits.last) if pages[last] == pages[origin]]
        if holding := [edit for edit in on_page if run in texts[edits.last[edit]]]:
            author, alive = ledger.revisions["author"][origin], holding[-1] == on_page[-1]
            fates[author].append((1 + record.counted[holding[1:]].sum() - alive, alive))
            since = sum(record.counted[edit] for edit in on_page if edit > holding[0])
            later[author] = max(later[author], since)
    rates = {}
    for author in record.people:
        rate, ages = 1.0, [age for age, _ in fates[author]]
        for age in range(1, k + 1):
            if at_risk := sum(other >= age for other in ages):
                rate *= 1 - fates[author].count((age, False)) / at_risk
        rated = later[author] >= k and (rate == 0 or max(ages) >= k)
        rates[author] = rate if rated else np.nan
    return rates


@pytest.mark.parametrize("seed", SEEDS)
def test_survival_rates_quantity_and_page_quality(seed):
    record = generated_wiki(seed)
    found, ledger = reputations_of(record), record.ledger
    for k in (1, 2, 5):
        expected = list(plain_rates(record, k).values())
        assert found.tables.survival_rates(k) == pytest.approx(expected, nan_ok=True)

    rates, authors = plain_rates(record, found.k), ledger.revisions["author"][ledger.words.origins]
    texts = [contents(record, ledger.words)[end - 1] for end in ledger.page_offsets()[1:]]
    alive = Counter(authors[run] for text in texts for run in text)
    assert found.words.tolist() == [alive[author] for author in record.people]
    for page, text in enumerate(texts):
        rated = [rate for run in text if (rate := rates.get(authors[run], np.nan)) >= 0]
        mean = np.mean(rated) if rated else np.nan
        assert found.pages.scores[page] == pytest.approx(mean, nan_ok=True)
        assert found.pages.coverage[page] == len(rated) / max(len(text), 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_readership_is_views_times_share(seed):
    record = generated_wiki(seed)
    ledger, texts = record.ledger, contents(record, record.ledger.words)
    revisions = ledger.revisions.copy()
    revisions["words"] = [len(text) for text in texts]
    views = np.random.default_rng(seed).random(len(texts)) * 100
    expected = Counter()
    for text, seen in zip(texts, views, strict=True):
        for run in text:
            expected[revisions["author"][ledger.words.origins[run]]] += seen / len(text)

    found = readership_of(
        replace(ledger, revisions=revisions), views, writers_of(record), len(record.people)
    )

    assert found == pytest.approx([expected[author] for author in record.people], abs=1e-5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_word_is_as_old_as_the_later_edits_that_kept_it(seed):
    record = generated_wiki(seed, pages=1)
    words, edits = record.ledger.words, record.edits
    texts = contents(record, words)
    for edit, last in enumerate(edits.last):
        runs = sorted(texts[last])
        births = edits.of_position[words.toggles[words.offsets[runs]]]
        expected = [
            sum(
                record.counted[e] and run in texts[edits.last[e]]
                for e in range(birth + 1, edit + 1)
            )
            for run, birth in zip(runs, births, strict=True)
        ]
        assert (
            word_ages(words, edits, record.counted, last, np.array(runs, int)).tolist() == expected
        )
