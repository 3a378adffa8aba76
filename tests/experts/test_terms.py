import pytest

from graphmodel.errors import InputError, LimitError
from graphmodel.search.terms import keyword_terms, terms_of
from graphmodel.text.words import split
from tests.histories import random_edits


@pytest.mark.parametrize(
    ("language", "written", "typed"),
    [
        ("en", "[[Category:Birds]]", "category bird"),
        ("en-gb", "nesting_herons", "nest heron"),
        ("es", "Perú canciones información", "peru cancion informacion"),
        ("ch", "Hagåtña", "HAGATNA"),
        ("de", "Straße Häuser", "strasse haus"),
        ("ru", "красный ёж", "красная еж"),
        (None, "Łódź Ｗｉｋｉ e\u0301", "lodz wiki e"),
        ("he", "שָׁלוֹם", "שלום"),
    ],
)
def test_forms_that_are_the_same(language, written, typed):
    assert terms_of(written, language) == terms_of(typed, language)


@pytest.mark.parametrize(
    ("one", "other"), [("कल", "काल"), ("か", "が"), ("ก", "ก้"), ("мой", "мои")]
)
def test_marks_that_are_spelling_stay(one, other):
    assert terms_of(one, None) != terms_of(other, None)


def test_every_word_has_one_term():
    for _, text in [*random_edits(0, 60), (None, "a\0b ⑴ ½ ﷺ \u0301 ͺ ゛")]:
        terms = terms_of(text or "", "en")
        assert len(terms.split()) == len(split(text or ""))


def test_unspaced_keywords_become_pairs():
    assert keyword_terms("嘉兴南湖 桥 TCP/IP协议", "zh") == [
        *("嘉 兴", "兴 南", "南 湖", "桥", "tcp", "ip", "协 议")
    ]


def test_refusals():
    with pytest.raises(InputError, match="no letter or digit"):
        keyword_terms(' "*" ', "en")
    with pytest.raises(LimitError, match="at most 24 words"):
        keyword_terms(" ".join(map(str, range(25))), "en")
    with pytest.raises(LimitError, match="at most 300 characters"):
        keyword_terms("a" * 301, "en")
