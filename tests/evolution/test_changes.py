import numpy as np
import pytest

from graphmodel.evolution.diff import diff
from graphmodel.evolution.flow import bands_of
from graphmodel.ledgers.analysis import analyse
from graphmodel.ledgers.credits import Credits
from graphmodel.text.words import split
from tests.histories import A, B, C, history, random_edits, user_id


def analysed(edits):
    analysis = analyse(history(*edits))
    identities = Credits.from_bytes(analysis.chunks[0].credits).identities
    return analysis.ledger, [identities.version(row) for row in range(len(edits))]


def diff_of(old, new):
    _, (before, after) = analysed([("Ana", old), ("Ben", new)])
    return diff(split(old), before, split(new), after)


def changes(old, new):
    return [segment for segment in diff_of(old, new) if segment[0] != "kept"]


def test_a_replaced_word():
    assert diff_of(A, A.replace("nests", "young chicks")) == [
        ("kept", "Tall reeds shelter the "),
        ("removed", "nests"),
        ("added", "young chicks"),
        ("kept", " of bitterns along the eastern shore."),
    ]


def test_markup_and_case_show():
    assert changes(A, A.replace("reeds", "[[reeds]]")) == [("added", "[["), ("added", "]]")]
    assert changes(A, A.replace("reeds", "Reeds")) == [("removed", "reeds"), ("added", "Reeds")]


def test_a_move_is_no_addition():
    assert changes(f"{A}\n{B}\n{C}", f"{B}\n{C}\n{A}") == [
        ("moved out", f"{A}\n"),
        ("moved in", f"\n{A}"),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_segments_spell_both_texts(seed):
    edits = [(name, text) for name, text in random_edits(seed, 60) if text is not None]
    _, identities = analysed(edits)
    for old, new in np.random.default_rng(seed).integers(len(edits), size=(40, 2)):
        was, now = edits[old][1], edits[new][1]
        segments = diff(split(was), identities[old], split(now), identities[new])
        assert "".join(t for change, t in segments if change not in ("added", "moved in")) == was
        assert "".join(t for change, t in segments if change not in ("removed", "moved out")) == now


def test_bands_follow_passages_from_column_to_column():
    ledger, identities = analysed([("Ana", A), ("Ben", f"{B} {A}"), ("Cy", A)])
    bands = bands_of(ledger, identities)
    table = [bands.columns, bands.starts, bands.sizes, bands.earlier_starts, bands.authors]
    ana, ben = user_id("Ana"), user_id("Ben")
    assert np.transpose(table).tolist() == [
        [0, 0, 11, -1, ana],
        [1, 0, 12, -1, ben],
        [1, 12, 11, 0, ana],
        [2, 0, 11, 12, ana],
    ]


def test_a_long_text_is_sampled_and_keeps_its_height():
    first, second = (" ".join(f"{letter}{n}" for n in range(2000)) for letter in "ab")
    bands = bands_of(*analysed([("Ana", first), ("Ben", f"{first} {second}")]))
    assert bands.sizes == pytest.approx([2000] * 3, rel=0.01)
    assert bands.earlier_starts.tolist() == [-1, 0, -1]
