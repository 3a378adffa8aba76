"""Split text into words."""

from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Array, Bools, Ints
from graphmodel.text.characters import CASE_SHIFTS, KINDS, LETTER, MARK, SEPARATOR, UNSPACED


@dataclass(frozen=True, slots=True)
class Words:
    """The words of a text, with their offsets in characters."""

    text: str
    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def as_written(self) -> list[str]:
        text, bounds = self.text, zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [text[start:end] for start, end in bounds]


def split(text: str) -> Words:
    _, opens, closes = _boundaries(_code_points(text))
    return Words(text, np.flatnonzero(opens), np.flatnonzero(closes) + 1)


def folded(text: str, keep: str = "") -> str:
    """The words of a text in one case, each followed by a space. Characters in `keep` stay."""
    points = _code_points(text)
    inside, _, closes = _boundaries(points)
    for character in keep:
        inside |= points == ord(character)
    shifted = points + CASE_SHIFTS[np.minimum(points, len(CASE_SHIFTS) - 1)]
    spaced = np.insert(shifted[inside], np.flatnonzero(closes[inside]) + 1, ord(" "))
    return spaced.tobytes().decode("utf-32-le")


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<i4")


def _boundaries(points: Array) -> tuple[Bools, Bools, Bools]:
    """Which characters are in a word, which start one, and which end one."""
    kinds = KINDS[points]
    marks = kinds == MARK
    bases = kinds
    if marks.any():
        bases = kinds[np.maximum.accumulate(np.where(marks, 0, np.arange(len(kinds))))]
    inside = kinds != SEPARATOR
    continues = np.zeros(len(kinds) + 1, np.bool_)
    continues[1:-1] = inside[:-1] & (marks[1:] | ((kinds[1:] == LETTER) & (bases[:-1] != UNSPACED)))
    return inside, inside & ~continues[:-1], inside & ~continues[1:]
