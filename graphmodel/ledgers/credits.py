"""Whom each word of each revision is credited to, as a chunk stores it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Ints, pack, unpack
from graphmodel.choices import Method
from graphmodel.history.deltas import Deltas


@dataclass(frozen=True, slots=True)
class Credits:
    """For each revision of a chunk, lists with an entry for each word."""

    identities: Deltas
    """The number that an occurrence keeps for life, counted from 0 in order of birth."""
    tracked: Deltas
    """The position of its origin."""
    phrase: Deltas

    def origins(self, method: Method, row: int) -> Ints:
        return (self.tracked if method is Method.TRACKED else self.phrase).version(row)

    def to_bytes(self) -> bytes:
        return pack([*self.identities, self.tracked.middles, *self.phrase])

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        splices, identities, tracked, phrase_splices, phrase = unpack(packed, [np.int32] * 5)
        splices, phrase_splices = splices.reshape(-1, 3), phrase_splices.reshape(-1, 3)
        return cls(
            Deltas(splices, identities), Deltas(splices, tracked), Deltas(phrase_splices, phrase)
        )
