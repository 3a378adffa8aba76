"""What the graph keeps of a page for the expert finder, so that ranking reads no text."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from graphmodel.arrays import Ints, pack, unpack
from graphmodel.choices import Level
from graphmodel.search.terms import terms_of_each
from graphmodel.text.structure import parts_of
from graphmodel.text.words import split


class Entry(NamedTuple):
    """The fields are properties of a page. The last two are None unless it has headings."""

    title_terms: str
    text_terms: str
    headings: list[str] | None = None
    section_authors: bytes | None = None


class SectionAuthors(NamedTuple):
    """How many words each author has in each section, as parallel lists."""

    sections: Ints
    authors: Ints
    words: Ints

    @classmethod
    def from_bytes(cls, packed: bytes) -> "SectionAuthors":
        return cls(*unpack(packed, [np.int64] * 3))


def entry_of(name: str, text: str, authors: Callable[[], Ints], language: str | None) -> Entry:
    """`name` is the title without its namespace; `authors` gives the key for each word."""
    title, terms = terms_of_each([name, text], language)
    sections = parts_of(split(text), Level.SECTION) if "\n=" in f"\n{text}" else []
    if not any(section.heading for section in sections):
        return Entry(" ".join(title), " ".join(terms))
    keys, author_of_word = np.unique(authors(), return_inverse=True)
    sizes = [section.words.stop - section.words.start for section in sections]
    pairs = np.repeat(np.arange(len(sections)), sizes) * len(keys) + author_of_word
    pairs, words = np.unique(pairs, return_counts=True)
    return Entry(
        " ".join(title),
        "\n".join(" ".join(terms[section.words]) for section in sections),
        [section.heading or "" for section in sections],
        pack(SectionAuthors(pairs // len(keys), keys[pairs % len(keys)], words)),
    )
