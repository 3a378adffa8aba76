import numpy as np
import pytest

from graphmodel.arrays import offsets_of
from graphmodel.ledgers.ledger import Runs
from graphmodel.ledgers.similarity import overlap_matrix, overlap_with, sizes_at


def runs_of(present, sizes):
    """Runs from a table that says which revision (column) has which run (row)."""
    owners, toggles = np.nonzero(np.diff(present, prepend=False, axis=1))
    offsets = offsets_of(np.bincount(owners, minlength=len(present)))
    return Runs(present.argmax(axis=1), np.array(sizes), offsets, toggles)


@pytest.mark.parametrize("seed", range(5))
def test_overlaps_equal_those_of_plain_sets(seed):
    random = np.random.default_rng(seed)
    present, sizes = random.random((12, 400)) < 0.2, random.integers(1, 4, 12)
    runs = runs_of(present, sizes)
    sets = [{(r, i) for r in np.flatnonzero(has) for i in range(sizes[r])} for has in present.T]
    rows, columns = random.integers(0, 400, 300), random.integers(0, 400, 40)

    matrix = overlap_matrix(runs, rows, columns)

    pairs = [[(sets[row], sets[column]) for column in columns] for row in rows]
    assert matrix.city_block.tolist() == [[len(a ^ b) for a, b in row] for row in pairs]
    assert matrix.jaccard.tolist() == [
        [len(a & b) / len(a | b) if a | b else 1 for a, b in row] for row in pairs
    ]
    assert overlap_with(runs, rows[0], columns).jaccard.tolist() == matrix.jaccard[0].tolist()
    assert sizes_at(runs, rows).tolist() == [len(sets[row]) for row in rows]


def test_replacing_a_fifth_leaves_two_thirds():
    runs = runs_of(np.array([[1, 1], [1, 0], [0, 1]], bool), [80, 20, 20])
    assert overlap_with(runs, 1, np.array([0, 1])).jaccard == pytest.approx([2 / 3, 1])


def test_a_page_that_never_had_words_is_always_the_same():
    runs, both = runs_of(np.zeros((0, 2), bool), np.zeros(0, int)), np.arange(2)
    assert overlap_matrix(runs, both, both).jaccard.tolist() == [[1, 1], [1, 1]]
    assert overlap_with(runs, 0, both).city_block.tolist() == [0, 0]
