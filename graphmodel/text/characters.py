"""The one table of characters that defines words, for the kernels and for questions.

It ships with the program, so that stored word counts do not change with Python's Unicode version.
"""

from pathlib import Path

import numpy as np

from graphmodel.arrays import unpack

SEPARATOR = 0
LETTER = 1
"""Letters and digits."""
MARK = 2
"""Belongs to the word before it."""
UNSPACED = 3
"""A letter of a script without spaces: a word by itself."""

KINDS, CASE_SHIFTS = unpack(
    Path(__file__).with_name("characters.bin").read_bytes(), (np.uint8, np.int32)
)
"""By code point: its kind, and what to add to fold its case (0 from the last entry on)."""
