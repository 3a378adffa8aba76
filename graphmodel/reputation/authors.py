"""The wiki-wide pass: everyone's quantity and quality, and the quality of every content page."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Array, Floats, Ints, offsets_of, owners_of
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.ledger import Runs
from graphmodel.ledgers.record import WikiRecord
from graphmodel.reputation.quality import Qualities, impute_quality
from graphmodel.reputation.stars import StarScale
from graphmodel.reputation.survival import LifeTables, choose_k


@dataclass(frozen=True, slots=True)
class Reputations:
    """Arrays are parallel to the record's `people`."""

    k: int
    words: Ints
    """Alive now, as are `phrases`."""
    phrases: Ints
    tables: LifeTables
    rates: Floats
    """Edit survival rates at `k`. NaN is unrated."""
    word_scale: StarScale
    """Ranks a rate among those of all the wiki's current words."""
    pages: Qualities
    """Parallel to the ledger's pages."""


def reputations_of(record: WikiRecord) -> Reputations:
    ledger, writers = record.ledger, writers_of(record)
    live_words, live_phrases = (runs.sizes * runs.alive for runs in (ledger.words, ledger.phrases))
    word_writers = writers[ledger.words.origins]
    words = totals_by_person(record, word_writers, live_words).astype(np.int64)
    phrases = totals_by_person(record, writers[ledger.phrases.origins], live_phrases)
    tables = _life_tables(record, writers, record.edits.recount(ledger.phrases))
    k = record.settings.k or choose_k(tables, words)
    rates = tables.survival_rates(k)
    page_offsets = ledger.page_offsets()
    pages = impute_quality(
        np.append(rates, np.nan)[word_writers],
        live_words,
        owners_of(page_offsets)[ledger.words.origins],
        len(page_offsets) - 1,
    )
    scale = StarScale.among(rates, words)
    return Reputations(k, words, phrases.astype(np.int64), tables, rates, scale, pages)


def writers_of(record: WikiRecord) -> Ints:
    """Each revision's author as a place in `people`; one past the end if there is none."""
    keys = np.append(record.edits.people, NOBODY)[record.edits.of_position]
    return np.where(keys == NOBODY, len(record.people), np.searchsorted(record.people, keys))


def totals_by_person(record: WikiRecord, writers: Ints, amounts: Array) -> Array:
    return np.bincount(writers, amounts, len(record.people) + 1)[:-1]


def _life_tables(record: WikiRecord, writers: Ints, recounted: Runs) -> LifeTables:
    edits, authors = record.edits, writers[record.ledger.phrases.origins]
    kept = (np.diff(recounted.offsets) > 0) & (authors < len(record.people))
    authors, sizes, alive = authors[kept], recounted.sizes[kept], recounted.alive[kept]
    births = recounted.toggles[recounted.offsets[:-1][kept]]
    # The edit that brings a phrase is the first of its life, even if bots' edits do not count.
    lifetimes = edits.lifetimes(recounted, record.counted)[kept] + ~record.counted[births]
    before = offsets_of(record.counted)
    later = np.zeros(len(record.people), np.int64)
    np.maximum.at(later, authors, before[edits.page_ends[births]] - before[births + 1])
    return LifeTables.tally(authors, lifetimes - alive, sizes * ~alive, sizes * alive, later)
