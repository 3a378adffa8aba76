"""The kernels against plain statements of the same rules, on generated histories."""

from itertools import pairwise

import numpy as np
import pytest

from graphmodel.choices import Method
from graphmodel.history import pages
from graphmodel.history.merging import in_order, merge
from graphmodel.ledgers.analysis import analyse, attribute
from graphmodel.ledgers.credits import Credits
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import Ledger
from graphmodel.text.characters import KINDS, LETTER, MARK, SEPARATOR, UNSPACED
from graphmodel.text.words import folded, split
from tests.histories import history, part, random_edits


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(pages, "BLOCK_REVISIONS", 7)


def plain_words(text):
    words, base = [], SEPARATOR
    for character in text:
        kind = KINDS[ord(character)]
        if kind == SEPARATOR:
            base = SEPARATOR
        elif (kind == MARK and base != SEPARATOR) or kind == base == LETTER:
            words[-1] += character
        else:
            words.append(character)
            base = UNSPACED if kind == UNSPACED else LETTER
    return words


def plain_phrases(text, length):
    words = [word.lower() for word in plain_words(text)]
    return [
        tuple(words[at : at + length]) for at in range(max(len(words) - length + 1, bool(words)))
    ]


def shown_texts(edits, analysis):
    """Each revision's text, or the one before if it cannot be read."""
    texts = []
    for (_, text), reason in zip(edits, analysis.unreadable, strict=True):
        texts.append(text if reason is None else texts[-1] if texts else "")
    return texts


def stored(analysis, layer):
    for chunk in analysis.chunks:
        deltas = getattr(Credits.from_bytes(chunk.credits), layer)
        yield from (deltas.version(row).tolist() for row in range(len(deltas.splices)))


def generated(seed):
    """Every fourth history is one line, longer than a window grows."""
    if seed % 4:
        return random_edits(seed, 60)
    edits = random_edits(seed, 60, separators=[" ", " ", ""])
    padding = " ".join(f"w{number}" for number in range(1200))
    return [(name, text and padding + text + padding[::-1]) for name, text in edits]


@pytest.mark.parametrize("seed", range(12))
def test_splitting_equals_a_loop_over_characters(seed):
    for _, text in random_edits(seed, 20):
        words = plain_words(text or "")
        assert split(text or "").as_written() == words
        assert folded(text or "") == "".join(f"{word.lower()} " for word in words)


@pytest.mark.parametrize("seed", range(16))
def test_phrase_method_equals_the_papers_rule(seed):
    edits, length = generated(seed), (6, 2, 4)[seed % 3]
    analysis, first = analyse(history(*edits), length), {}
    texts = shown_texts(edits, analysis)
    sets = [set(plain_phrases(text, length)) for text in texts]
    for position, (text, origins) in enumerate(zip(texts, stored(analysis, "phrase"), strict=True)):
        born = [first.setdefault(phrase, position) for phrase in plain_phrases(text, length)]
        count = len(plain_words(text))
        assert origins == [min(born[max(at - length + 1, 0) : at + 1]) for at in range(count)]
    words, last = attribute(analysis.history, Method.PHRASE, length)
    assert (words.decode().split(), last.tolist()) == (plain_words(text), origins)

    runs, seen = analysis.ledger.phrases, []
    grouped = edits_of(analysis.ledger)
    lifetimes = grouped.lifetimes(grouped.recount(runs))
    for run, text in enumerate(analysis.phrase_texts(np.arange(len(runs)))):
        members = plain_phrases(text, length)
        assert len(members) == runs.sizes[run]
        for phrase in {members[0], members[-1]}:
            held = [False, *(phrase in phrases for phrases in sets)]
            toggles = [at for at, (was, now) in enumerate(pairwise(held)) if was != now]
            assert runs.toggles[runs.offsets[run] : runs.offsets[run + 1]].tolist() == toggles
            assert lifetimes[run] == sum(phrase in sets[at] for at in grouped.last)
        seen += members
    assert seen == list(first)
    lines = "".join(chunk.new_phrases for chunk in analysis.chunks).splitlines()
    assert [phrase for line in lines for phrase in plain_phrases(line, length)] == seen


@pytest.mark.parametrize("seed", range(16))
def test_an_identity_is_one_word_with_one_origin_and_the_ledger_agrees(seed):
    edits = generated(seed)
    analysis, known = analyse(history(*edits)), {}
    ledger = Ledger.from_bytes(analysis.ledger.to_bytes())
    texts = shown_texts(edits, analysis)
    layers = list(zip(stored(analysis, "identities"), stored(analysis, "tracked"), strict=True))
    for position, (text, (identities, origins)) in enumerate(zip(texts, layers, strict=True)):
        words = [word.lower() for word in plain_words(text)]
        for identity, word, origin in zip(identities, words, origins, strict=True):
            assert known.setdefault(identity, (word, origin)) == (word, origin)
            assert origin <= position
        present = ledger.words.present_at(position)
        assert np.flatnonzero(np.repeat(present, ledger.words.sizes)).tolist() == sorted(identities)
        assert ledger.characters[present].sum() == sum(map(len, words))
        if undone := ledger.revisions["reverts"][position]:
            assert identities == layers[position - undone - 1][0]
    assert attribute(analysis.history, Method.TRACKED)[1].tolist() == origins


@pytest.mark.parametrize("seed", range(1, 4))
def test_resuming_at_any_point_equals_one_pass(seed):
    whole = history(*random_edits(seed, 40))
    expected = analyse(whole)
    for split_at in range(8, 40):
        early = analyse(part(whole, range(split_at)))
        merged = merge([early.history, part(whole, range(split_at, 40))])
        resumed = analyse(merged, checkpoint=early.checkpoint)
        assert merged == whole
        assert resumed.ledger.to_bytes() == expected.ledger.to_bytes()
        assert early.chunks[:-1] + resumed.chunks == expected.chunks
        assert (resumed.checkpoint or early.checkpoint) == expected.checkpoint


@pytest.mark.parametrize("seed", range(1, 6))
def test_any_order_and_repeats_give_the_same_history(seed):
    whole = history(*random_edits(seed, 40))
    order = np.random.default_rng(seed).permutation(60) % 40
    assert in_order(part(whole, order.tolist())) == whole
    assert merge([part(whole, range(15, 40)), part(whole, range(20))]) == whole
