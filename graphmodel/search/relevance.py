"""How far a page is about some keywords, and who wrote the parts that are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import compress
from operator import itemgetter, mul

MOST_COUNTED = 10_000
"""A term on this many pages says nothing, so counting stops there."""
CATEGORY_DEPTH = 3

_CATEGORY = 0.5
_PER_SUBCATEGORY = 0.5
_HEADING = 0.8
_WORDS_A_MENTION = 50  # about as many words around a mention are on its subject
_MENTIONS_FOR_HALF = 3
_FEWEST_WORDS = 5
_OF_THE_BEST = 0.4  # a section that is less relevant than this part of the best does not match


class Match(StrEnum):
    TITLE = "title"
    REDIRECT = "redirect"
    CATEGORY = "category"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Name:
    """A title or a category that leads to a page."""

    match: Match
    terms: str
    depth: int = 0
    """How many subcategories lie between."""


@dataclass(frozen=True, slots=True)
class Section:
    number: int
    heading_terms: str
    words: int
    mentions: Sequence[int]
    """Of each term."""


@dataclass(frozen=True, slots=True)
class Relevance:
    value: float
    """From 0 to 1."""
    match: Match
    sections: list[int] | None
    """The numbers of those that match; None for the whole page."""
    words: int
    """In what matches."""

    def is_evidence(self, own_words: int) -> bool:
        """A few words in someone else's text are a correction, and show no knowledge."""
        return own_words >= min(_FEWEST_WORDS, self.words / 2)

    def credit(self, own_words: int) -> float:
        """Relevance × authorship, where authorship is her share times the root of the length."""
        return self.value * own_words / math.sqrt(self.words)


class Query:
    """Terms, each weighted by its rarity. One that is nowhere in the wiki weighs nothing."""

    def __init__(self, terms: Sequence[str], pages_with: Sequence[int], pages: int) -> None:
        self.terms = terms
        pages = min(pages, MOST_COUNTED)
        rarities = [math.log((pages + 1) / min(n, pages)) if n else 0 for n in pages_with]
        self.weights = [rarity / (sum(rarities) or 1) for rarity in rarities]

    def relevance(
        self, names: Sequence[Name], words: int, sections: Sequence[Section]
    ) -> Relevance | None:
        """Of a page of so many words. `sections` are those that mention any term."""
        strengths = [self._name_strengths(name) for name in names]
        named = _strongest([[0.0] * len(self.terms), *strengths])
        if words and self.coverage(named) >= 0.5:
            mentions = [sum(s.mentions[t] for s in sections) for t in range(len(self.terms))]
            value = self._blend(_strongest([named, _text_strengths(mentions, words)]))
            _, best = max(zip(map(self._blend, strengths), names, strict=True), key=itemgetter(0))
            return Relevance(value, best.match, None, words)
        values = [self._blend(_strongest([named, *self._section_strengths(s)])) for s in sections]
        if not any(values):
            return None
        least = _OF_THE_BEST * max(values)
        kept = [(s, value) for s, value in zip(sections, values, strict=True) if value >= least]
        matching = sum(section.words for section, _ in kept)
        value = sum(section.words * value for section, value in kept) / matching
        return Relevance(value, Match.TEXT, [section.number for section, _ in kept], matching)

    def found_in(self, terms: str) -> list[bool]:
        return [f" {term} " in f" {terms} " for term in self.terms]

    def _name_strengths(self, name: Name) -> list[float]:
        """A name that is only the keywords counts twice as much as a long one that has them."""
        found, words = self.found_in(name.terms), name.terms.split()
        asked = set(" ".join(compress(self.terms, found)).split())
        strength = (1 + sum(word in asked for word in words) / max(len(words), 1)) / 2
        if name.match is Match.CATEGORY:
            strength *= _CATEGORY * _PER_SUBCATEGORY**name.depth
        return [strength * has for has in found]

    def _section_strengths(self, section: Section) -> list[list[float]]:
        headed = [_HEADING * has for has in self.found_in(section.heading_terms)]
        return [headed, _text_strengths(section.mentions, section.words)]

    def coverage(self, strengths: Sequence[float]) -> float:
        return sum(compress(self.weights, strengths))

    def _blend(self, strengths: Sequence[float]) -> float:
        """The weighted mean, marked down sharply for the terms that are missing."""
        return sum(map(mul, self.weights, strengths)) * self.coverage(strengths) ** 2


def _text_strengths(mentions: Sequence[int], words: int) -> list[float]:
    """Text is about a term if it has it both densely and repeatedly."""
    return [
        min(1, count * _WORDS_A_MENTION / words) * count / (count + _MENTIONS_FOR_HALF)
        for count in mentions
    ]


def _strongest(rows: Sequence[Sequence[float]]) -> list[float]:
    return [max(column) for column in zip(*rows, strict=True)]
