"""A page's sections as the graph keeps them, so that ranking experts reads no text."""

from typing import NamedTuple, Self

import numpy as np

from graphmodel.arrays import Ints, pack, unpack


class SectionAuthors(NamedTuple):
    """How many words each author has in each section, as parallel lists."""

    sections: Ints
    authors: Ints
    words: Ints

    @classmethod
    def of(cls, section_sizes: list[int], author_of_word: Ints) -> Self:
        keys, numbers = np.unique(author_of_word, return_inverse=True)
        pairs = np.repeat(np.arange(len(section_sizes)), section_sizes) * len(keys) + numbers
        pairs, words = np.unique(pairs, return_counts=True)
        return cls(pairs // len(keys), keys[pairs % len(keys)], words)

    def rows(self) -> list[list[int]]:
        return [*np.transpose(self).tolist()]

    def to_bytes(self) -> bytes:
        return pack(self)

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        return cls(*unpack(packed, [np.int64] * 3))
