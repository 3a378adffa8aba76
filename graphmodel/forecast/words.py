"""What was known of a word at a revision that has it.

Runs group words by their whole fate, so nothing here may depend on a run's size or its neighbours.
"""

import numpy as np

from graphmodel.arrays import Array, Ints, Records, owners_of
from graphmodel.forecast.changes import NEVER, Removals, is_blanking
from graphmodel.forecast.counting import Log, distinct_between
from graphmodel.forecast.signals import WORD_SIGNALS, WRITING, matrix_of, words_before
from graphmodel.ledgers.ledger import Ledger


def word_signals(ledger: Ledger, known: Records, runs: Ints, positions: Ints) -> Array:
    """A row of `WORD_SIGNALS` for the words of each run, at each position."""
    words, times = ledger.words, ledger.revisions["time"]
    births, origins = words.births[runs], words.origins[runs]
    clock = np.cumsum(known["ages_text"], dtype=np.int64)
    people = np.arange(len(known)) - known["since_debut"].astype(np.int64)

    def edits_since(moments: Ints) -> Ints:
        return clock[positions] - clock[np.maximum(moments, births)]

    attentive = owners_of(ledger.attention_offsets)
    others = people[attentive] != people[ledger.attention]
    attention = Log(ledger.attention[others], attentive[others])
    near = attention.before(origins, positions + 1) - attention.before(origins, births)

    removals = Removals.of(words, is_blanking(words_before(known), ledger.revisions))
    came_back, (lost, lost_at) = removals.returns != NEVER, removals.firsts()
    returns = Log(removals.runs[came_back], removals.returns[came_back])
    losses = Log(words.births[lost], lost_at, words.sizes[lost])
    restored, disputes = returns.latest(runs, positions + 1), returns.before(runs, positions + 1)
    returned, ages = clock[np.maximum(restored, births)], edits_since(births)
    columns = {
        "age": ages,
        "seconds": times[positions] - times[births],
        "seniority": ages / known["edit"][positions],
        "keepers": distinct_between(people[known["ages_text"] > 0], returned, clock[positions]),
        "neighbours": near,
        "churn": near / np.maximum(positions - births, 1),
        "calm": edits_since(attention.latest(origins, positions + 1)),
        "removals": disputes,
        "dispute": disputes / np.maximum(positions - births, 1),
        "erosion": losses.before(births, positions + 1) / known["added"][births],
        "unchallenged": edits_since(restored),
        **{name: known[name][births] for name in WRITING},
        "page_words": known["page_words"][positions],
    }
    return matrix_of(columns, WORD_SIGNALS)
