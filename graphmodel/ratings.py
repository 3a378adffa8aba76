"""Aged ratings: a vote counts as far as the text is still the one rated (Kramer et al., 4.5)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.errors import InputError
from graphmodel.ledgers.ledger import Ledger
from graphmodel.ledgers.similarity import overlap_with
from graphmodel.reputation.stars import MOST_STARS

OVERALL = "overall"
LONGEST_ASPECT = 60


@dataclass(frozen=True, slots=True)
class Vote:
    revision: int
    """The id of the revision that was read."""
    aspect: str
    stars: int


@dataclass(frozen=True, slots=True)
class AgedRating:
    aspect: str
    votes: int
    effective_votes_by_star: tuple[float, ...]
    """From one star to five."""

    @property
    def effective_votes(self) -> float:
        return sum(self.effective_votes_by_star)

    @property
    def mean(self) -> float | None:
        """None if nothing that was rated is left."""
        if not self.effective_votes:
            return None
        return float(np.average(range(1, MOST_STARS + 1), weights=self.effective_votes_by_star))


def normal_aspect(aspect: str | None) -> str:
    """An aspect as it is stored, so that `Sources` and `sources` are one."""
    name = " ".join((aspect or "").lower().split()) or OVERALL
    if len(name) > LONGEST_ASPECT or not name.isprintable():
        raise InputError(f"Name the aspect in at most {LONGEST_ASPECT} printable characters.")
    return name


def age_ratings(ledger: Ledger, votes: Sequence[Vote], position: int) -> list[AgedRating]:
    """One page's ratings at a revision, by aspect, from the votes on it and on earlier ones."""
    ids = ledger.revisions["id"][: position + 1].tolist()
    position_of = dict(zip(ids, range(len(ids)), strict=True))
    votes = [vote for vote in votes if vote.revision in position_of]
    rated = np.array([position_of[vote.revision] for vote in votes], np.int64)
    # Nobody can say how much of an unreadable revision is left.
    weights = overlap_with(ledger.phrases, position, rated).jaccard
    weights *= ledger.revisions["readable"][rated] | (rated == position)
    tallies: dict[str, list[tuple[int, float]]] = {}
    for vote, weight in zip(votes, weights.tolist(), strict=True):
        tallies.setdefault(vote.aspect, []).append((vote.stars - 1, weight))
    return [_summed(aspect, tallies[aspect]) for aspect in sorted(tallies)]


def _summed(aspect: str, tally: list[tuple[int, float]]) -> AgedRating:
    stars, weights = zip(*tally, strict=True)
    return AgedRating(aspect, len(tally), tuple(np.bincount(stars, weights, MOST_STARS).tolist()))
