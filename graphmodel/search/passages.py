"""The passage of a page that best shows what one person wrote on a subject."""

import re
from collections.abc import Sequence

import numpy as np

from graphmodel.arrays import Bools, Ints
from graphmodel.choices import Level
from graphmodel.search.relevance import Query
from graphmodel.search.terms import terms_of
from graphmodel.text.structure import parts_of
from graphmodel.text.words import Words

_MOST_WORDS = 40
_WORDS_BEFORE = 10  # of the first keyword, where a passage has to be cut
_ENOUGH_WORDS = 15
_MOST_OF_OTHERS = 2  # consecutive words; a later correction does not end her passage
_FOR_KEYWORDS = 20
_MARKUP = re.compile(r"[|={}<>/:_]")
_DECORATION = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]|'{2,}")


def plain(wikitext: str) -> str:
    """On one line, without bold, italics or the brackets and targets of links."""
    return " ".join(_DECORATION.sub("", wikitext).split())


class Passages:
    """Of one text."""

    def __init__(self, words: Words, language: str | None) -> None:
        self._words = words
        self._terms = terms_of(words.text, language).split()
        self._sentences = [part.words.start for part in parts_of(words, Level.SENTENCE)]
        self._sections = [part.words.start for part in parts_of(words, Level.SECTION)]

    def best(self, hers: Bools, query: Query, sections: Sequence[int] | None) -> str | None:
        """Her words within one sentence of those sections: with the keywords, and as prose."""
        own = np.flatnonzero(hers)
        if sections is not None:
            own = own[np.isin(np.searchsorted(self._sections, own, "right") - 1, sections)]
        if not len(own):
            return None
        sentences = np.searchsorted(self._sentences, own, "right")
        breaks = (np.diff(sentences) > 0) | (np.diff(own) > _MOST_OF_OTHERS + 1)
        stretches = np.split(own, np.flatnonzero(breaks) + 1)
        short = (self._cut(stretch, query) for stretch in stretches)
        return self._text(max(short, key=lambda stretch: self._merit(stretch, query)))

    def _cut(self, stretch: Ints, query: Query) -> Ints:
        if len(stretch) <= _MOST_WORDS:
            return stretch
        firsts = {term.partition(" ")[0] for term in query.terms}
        keyword = next((at for at, word in enumerate(stretch) if self._terms[word] in firsts), 0)
        start = min(max(keyword - _WORDS_BEFORE, 0), len(stretch) - _MOST_WORDS)
        return stretch[start : start + _MOST_WORDS]

    def _merit(self, stretch: Ints, query: Query) -> float:
        found = query.found_in(" ".join(self._terms[word] for word in stretch.tolist()))
        signs = len(_MARKUP.findall(self._text(stretch))) / len(stretch)
        prose = min(len(stretch), _ENOUGH_WORDS) / (1 + 10 * signs)
        return prose**2 * (1 + _FOR_KEYWORDS * query.coverage(found) ** 2)

    def _text(self, stretch: Ints) -> str:
        words = self._words
        return plain(words.text[words.starts[stretch[0]] : words.ends[stretch[-1]]])
