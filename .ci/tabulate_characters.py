"""Rebuild the table that defines words: `uv run python .ci/tabulate_characters.py`.

Stored graphs count words by this table, so a change to it needs a new format version.
"""

import sys
from pathlib import Path

import numpy as np
import regex

from graphmodel.arrays import pack

TABLE = Path(__file__).parent.parent / "graphmodel" / "text" / "characters.bin"
UNSPACED = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")

# In the order of graphmodel.text.characters, from 1; a later pattern overrules an earlier one.
KINDS = (
    r"[\p{L}\p{N}]",
    # An emoji's presentation selector is a mark, but must not be a word of its own.
    r"[\p{M}--[\ufe0e\ufe0f]]",
    r"[[\p{L}\p{Nl}]&&[" + "".join(rf"\p{{sc={script}}}" for script in UNSPACED) + "ーｰ〆]]",
)


def folded(character: str) -> str:
    """Case folding that keeps one character one character."""
    return next(f for f in (character.casefold(), character.lower()[0]) if len(f) == 1)


def main() -> None:
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    kinds = np.zeros(len(everything), np.uint8)
    for kind, pattern in enumerate(KINDS, 1):
        for match in regex.finditer(f"(?V1){pattern}+", everything):
            kinds[match.start() : match.end()] = kind
    shifts = np.array([ord(folded(c)) - ord(c) for c in everything], np.int32)
    TABLE.write_bytes(pack((kinds, shifts[: np.flatnonzero(shifts)[-1] + 2])))


if __name__ == "__main__":
    main()
