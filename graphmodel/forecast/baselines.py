"""The papers' two scores for a word, which the forecast has to beat."""

import numpy as np

from graphmodel.arrays import Bools, Floats, Ints
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.scores import tally_of
from graphmodel.reputation.authors import reputations_of, writers_of

UNRATED = -1.0


def imputed_qualities(record: WikiRecord, past: WikiRecord, runs: Ints) -> Floats:
    """The edit survival rate that each run's author had in the `past`."""
    rates = np.nan_to_num(np.append(reputations_of(past).rates, np.nan), nan=UNRATED)
    qualities: Floats = rates[writers_of(record)[record.ledger.words.origins[runs]]]
    return qualities


def quwi_supports(record: WikiRecord, journal: Journal, happened: Bools, runs: Ints) -> Floats:
    """Each run's unbounded word score, after the revisions that `happened`."""
    contributions, edits = journal.activity.contributions, happened[record.edits.last]
    written = ~contributions["deletion"] & edits[contributions["birth"]]
    supports = np.full(len(edits), UNRATED)
    supports[contributions["edit"][written]] = tally_of(journal, edits).support[written]
    return supports[record.edits.of_position[record.ledger.words.origins[runs]]]
