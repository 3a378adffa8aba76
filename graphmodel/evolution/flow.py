"""History flow (Viégas, Wattenberg and Dave, 2004): each edit a column, each passage a band."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Ints, evenly_spread
from graphmodel.errors import InputError
from graphmodel.evolution.path import edits_in
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import Ledger

COLUMNS = range(2, 201)
DEFAULT_COLUMNS = 60
_THREADS = 300  # about as many words of a typical column are followed; a chart shows no more


@dataclass(frozen=True, slots=True)
class Bands:
    """Parallel lists. Heights are in words from the top of the text."""

    columns: Ints
    starts: Ints
    sizes: Ints
    earlier_starts: Ints
    """Where the band starts in the column before; -1 if it is not there."""
    authors: Ints
    """Keys."""

    def ranked_authors(self) -> tuple[Ints, Ints]:
        """The keys from the most area drawn to the least, and each band's place among them."""
        keys, numbers = np.unique(self.authors, return_inverse=True)
        order = np.argsort(-np.bincount(numbers, self.sizes), kind="stable")
        return keys[order], order.argsort()[numbers]


def columns_of(ledger: Ledger, span: range, most: int) -> Ints:
    """The positions of the edits to draw: all of the span's, or that many evenly spread."""
    if most not in COLUMNS:
        raise InputError(f"History flow cannot have {most} columns. Ask for 2 to {COLUMNS[-1]}.")
    edits = edits_of(ledger)
    positions = edits.last[edits_in(edits, span)]
    return positions[evenly_spread(len(positions), most)]


def bands_of(ledger: Ledger, identities: Sequence[Ints]) -> Bands:
    """`identities` are those of each column's words."""
    sizes = [len(column) for column in identities] or [0]
    stride = 1 + int(max(np.median(sizes), max(sizes) / 4)) // _THREADS
    authors_of_runs = ledger.revisions["author"][ledger.words.origins]
    # For each followed word, its place among those of the column before.
    places = np.full(int(ledger.words.sizes.sum()) // stride + 1, -1)
    tables = [np.empty((5, 0), np.int64)]
    for column, words in enumerate(identities):
        followed = words[words % stride == 0]
        authors = authors_of_runs[ledger.words.of_items(followed)]
        earlier = places[followed // stride]
        places[:] = -1
        places[followed // stride] = np.arange(len(followed))
        starts = _band_starts(authors, earlier)
        tables.append(
            np.array(
                [
                    np.full(len(starts), column),
                    starts * stride,
                    np.diff(starts, append=len(followed)) * stride,
                    np.maximum(earlier[starts] * stride, -1),
                    authors[starts],
                ]
            )
        )
    return Bands(*np.concatenate(tables, axis=1))


def _band_starts(authors: Ints, earlier: Ints) -> Ints:
    """A band goes on while its words have one author, and were all absent or side by side."""
    expected = np.where(earlier[:-1] < 0, -1, earlier[:-1] + 1)
    opens = np.ones(len(authors), np.bool_)
    opens[1:] = (authors[1:] != authors[:-1]) | (earlier[1:] != expected)
    return np.flatnonzero(opens)
