"""What a steward needs beside a page's score: who has looked at it, and how it is fought over."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, Ints, Records, counts_in, joined_ranges, owners_of
from graphmodel.quwi.engine import Outcome
from graphmodel.quwi.scores import Tally, ratio, sum_by


@dataclass(frozen=True, slots=True)
class Review:
    """For each page of the journal."""

    readers: Ints
    """People who judged a contribution there."""
    main_author_share: Floats
    """The most that one person wrote of its characters."""
    revert_share: Floats
    """Of its revisions."""
    disputes: Ints
    """Reverts that were themselves reverted. Undoing vandalism is seldom one."""


def review_of(revisions: Records, outcome: Outcome, tally: Tally) -> Review:
    """`revisions` are a ledger's, and include those of the journal's pages."""
    activity = outcome.journal.activity
    offsets, contributions = activity.page_offsets(), activity.contributions
    pages, count = owners_of(offsets), len(offsets) - 1
    readings = tally.spans.readings[outcome.visits.steadiness[tally.spans.readings] > 0]

    debuts = activity.edits["debut"][contributions["edit"]]
    written = sum_by(debuts, tally.sizes * ~contributions["deletion"], len(pages))
    most = np.maximum.reduceat(written, offsets[:-1])

    undoes = revisions["reverts"]
    reverts = np.flatnonzero(undoes)
    disputed = np.intersect1d(reverts, joined_ranges(reverts - undoes[reverts], undoes[reverts]))
    ids, page_of = activity.page_ids(), revisions["page"]
    return Review(
        np.bincount(pages[readings], minlength=count),
        ratio(most, sum_by(pages, written, count)),
        counts_in(page_of[reverts], ids) / counts_in(page_of, ids),
        counts_in(page_of[disputed], ids),
    )
