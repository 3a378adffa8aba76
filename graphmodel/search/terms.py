"""Search terms: the product's own words, without case or accents, and stemmed.

Neo4j's analysers do not see the words of wikitext, and none both stems and ignores accents. So the
index holds terms that are ready, and keywords go through the same function.
"""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, pairwise

from Stemmer import Stemmer

from graphmodel.errors import InputError, LimitError
from graphmodel.text.characters import KINDS, UNSPACED
from graphmodel.text.words import folded

MOST_KEYWORD_CHARACTERS = 300
MOST_KEYWORD_TERMS = 24
_MOST_REMEMBERED = 200_000

# Accents, the optional vowels of Hebrew and Arabic, and the signs in such as "⑴". Indic and Thai
# marks and the breve of "й" are spelling, and stay.
_IGNORED = re.compile(r"(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0670\x20-\x2f]")
_APOSTROPHES = re.compile("['’ʻʼ]")
_PLAIN_LETTERS = str.maketrans(dict(zip("øłđħıæœ", [*"oldhi", "ae", "oe"], strict=True)))


def terms_of(text: str, language: str | None) -> str:
    """A term for each word, joined by spaces."""
    return terms_of_each([text], language)[0]


def terms_of_each(texts: Sequence[str], language: str | None) -> list[str]:
    """The same for several texts, in one pass."""
    term_of = _vocabulary(language).__getitem__
    joined = folded("".join(text.replace("\0", " ") + "\0" for text in texts), keep="\0")
    return [" ".join(map(term_of, words.split())) for words in joined.split("\0")[:-1]]


def title_terms(names: Sequence[str], language: str | None) -> list[str]:
    """A title with an apostrophe has a second line without it, as "Sa'ipan" is typed "Saipan"."""
    joined = terms_of_each([_APOSTROPHES.sub("", name) for name in names], language)
    pairs = zip(terms_of_each(names, language), joined, strict=True)
    return ["\n".join(dict.fromkeys(pair)) for pair in pairs]


def keyword_terms(keywords: str, language: str | None) -> list[str]:
    """What to look for. Where a script has no spaces, that is each two adjacent characters."""
    if len(keywords) > MOST_KEYWORD_CHARACTERS:
        raise LimitError(f"Keywords hold at most {MOST_KEYWORD_CHARACTERS} characters. Use fewer.")
    terms: list[str] = []
    for keyword in terms_of_each(re.split(r"[\s,，、]", keywords), language):
        for unspaced, group in groupby(
            keyword.split(), lambda term: KINDS[ord(term[0])] == UNSPACED
        ):
            words = list(group)
            terms += map(" ".join, pairwise(words)) if unspaced and len(words) > 1 else words
    terms = list(dict.fromkeys(terms))
    if not terms:
        raise InputError("The keywords have no letter or digit. Give at least one word.")
    if len(terms) > MOST_KEYWORD_TERMS:
        raise LimitError(f"A search takes at most {MOST_KEYWORD_TERMS} words. Use fewer.")
    return terms


class _Vocabulary(dict[str, str]):
    """Each folded word's term, worked out when it is first met."""

    def __init__(self, language: str | None) -> None:
        self._language = None
        with suppress(KeyError):  # Snowball has no stemmer for it
            Stemmer(code := (language or "").partition("-")[0].lower())
            self._language = code

    def __missing__(self, word: str) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        # Accents go first, so that a keyword typed without them has the same stem.
        term = word if word.isascii() else _without_accents(word)
        if self._language:
            # A stemmer is cheap to make, and must not be shared between threads.
            term = Stemmer(self._language, 0).stemWord(term) or term
        self[word] = term
        return term


_vocabulary = lru_cache(maxsize=4)(_Vocabulary)


def _without_accents(word: str) -> str:
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", word).casefold())
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS) or word
