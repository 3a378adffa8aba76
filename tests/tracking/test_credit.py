"""Who gets the credit, in histories small enough to read."""

from itertools import groupby

import pytest

from graphmodel.choices import Method
from graphmodel.ledgers.analysis import analyse, attribute
from tests.histories import A, B, C, D, history


def credit(*texts, method=Method.TRACKED, length=6):
    """The last text as stretches of (number of the edit, words)."""
    page = history(*((f"User {number}", text) for number, text in enumerate(texts)))
    words, origins = attribute(page, method, length)
    pairs = zip(origins.tolist(), words.decode().split(), strict=True)
    return [(at, " ".join(w for _, w in run)) for at, run in groupby(pairs, lambda pair: pair[0])]


def origins(*texts):
    return [origin for origin, _ in credit(*texts)]


def test_figure_1_of_the_paper():
    texts = (
        "x",
        "seven years ago our",
        "y",
        "and seven years ago",
        "four score and seven years ago our",
    )
    assert credit(*texts, method=Method.PHRASE, length=4) == [
        (4, "four score"),
        (3, "and"),
        (1, "seven years ago our"),
    ]


def test_links_case_and_punctuation_take_no_credit():
    assert origins(A, A.replace("reeds", "[[REEDS]],")) == [0]


def test_a_word_between_two_changes_keeps_its_author():
    changed = A.replace("shelter", "hide").replace("nests", "eggs")
    assert credit(A, changed)[:4] == [(0, "Tall reeds"), (1, "hide"), (0, "the"), (1, "eggs")]


def test_a_new_sentence_owns_its_first_word():
    new = "Tall willows lean over every ditch in the northern parish."
    assert credit(f"{B} {A}", f"{B} {new} {A}")[1] == (1, new[:-1])


def test_a_rewritten_sentence_does_not_inherit_small_words():
    new = "Tall willows grew over every ditch until the council felled most trees."
    assert credit(f"{B} {A} {C}", f"{B} {new} {C}")[1] == (1, new[:-1])


def test_moved_text_keeps_its_author():
    texts = (A, f"{A}\n{B} {C}", f"{B} {C}\n{A}")
    assert origins(*texts) == [1, 0]
    moved = analyse(history(*zip("XYZ", texts, strict=True))).ledger.revisions["moved"]
    assert moved.tolist() == [0, 0, len(A.split())]


def test_sorted_short_lines_keep_their_authors():
    lines = ["[[nl:Veen]]", "[[de:Moor]]", "[[fr:Marais]]"]
    assert origins(*("\n".join(lines[:n]) for n in (1, 2, 3)), "\n".join(sorted(lines))) == [
        1,
        2,
        0,
    ]


def test_text_restored_long_after_keeps_its_author():
    between = [f"{B} {number}" for number in range(40)]
    assert credit(f"{A} {B}", *between, f"{B} {D} {A}")[-1] == (0, A[:-1])


def test_one_word_put_back_by_hand_keeps_its_author():
    assert origins(A, A.replace("Tall", "Silly"), f"{A} {B}") == [0, 2]


def test_boilerplate_is_new_but_a_long_repeat_is_a_copy():
    cite = "<ref>{{{{cite web |url=http://www.{}.org |title={} |accessdate=1 May 2020}}}}</ref>"
    first, second = A + cite.format("a", "Reeds"), B + cite.format("b", "Eels")
    assert origins(first, f"{first} {second}") == [0, 1]
    assert origins(f"{A} {B}", f"{A} {B}\n{C}\n{A} {B}") == [0, 1, 0]


@pytest.mark.parametrize("method", Method)
def test_a_flood_of_one_word_and_its_revert_take_nothing(method):
    assert credit(A, "spam " * 400_000, "spam " * 399_999 + B, A, method=method) == [(0, A[:-1])]


def test_a_run_of_empty_texts_by_several_people_is_lost_text():
    page = history(
        ("P", A), ("Q", ""), ("R", ""), ("Q", ""), ("S", f"{A} {B}"), ("T", ""), ("S", C)
    )
    assert analyse(page).unreadable == [None, "lost", "lost", "lost", None, None, None]


def test_words_that_a_revert_removed_are_known_when_they_return():
    fuller = A.replace("bitterns", "bitterns and shy water rails")
    assert origins(A, fuller, A, "spam", f"{fuller} {B}") == [0, 1, 0, 4]


def test_a_link_target_does_not_split_the_words_that_it_repeats():
    text = "Its shape was derived from {}. " + B
    linked = "[[Reentry#Blunt body vehicles|Blunt Body Theory]]"
    assert credit(text.format("Blunt Body Theory"), text.format(linked))[1] == (
        1,
        "Reentry Blunt body vehicles",
    )


@pytest.mark.parametrize("place", [0, 1000, 2000])
def test_an_insertion_into_a_huge_line_takes_no_neighbour(place):
    old, new = [f"a{number}" for number in range(2000)], [f"b{number}" for number in range(9)]
    found = credit(" ".join(old), " ".join([*old[:place], *new, *old[place:]]))
    assert [words for origin, words in found if origin == 1] == [" ".join(new)]
