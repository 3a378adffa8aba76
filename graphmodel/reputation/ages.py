"""The age of each word of a revision, on the clock that survival curves use."""

import numpy as np

from graphmodel.arrays import Bools, Ints
from graphmodel.ledgers.edits import Edits
from graphmodel.ledgers.ledger import Runs


def word_ages(words: Runs, edits: Edits, counted: Bools, position: int, identities: Ints) -> Ints:
    """How many `counted` edits have kept each word of a readable revision since it was written."""
    edit = edits.of_position[position]
    # The revision may be in the middle of its edit, whose final text must not decide.
    earlier = edits.lifetimes(edits.recount(words), counted & (np.arange(len(edits)) < edit))
    births = edits.of_position[words.births]
    ages: Ints = np.maximum(earlier + counted[edit] - counted[births], 0)
    return ages[words.of_items(identities)]
