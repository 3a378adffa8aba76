"""All that the forecasts go by, and how each signal is put to a reader as a reason."""

from collections.abc import Callable, Mapping

import numpy as np

from graphmodel.arrays import Array, Records

Wordings = Mapping[str, Callable[[float], str] | str | None]
"""Signals by name, in the order of a model's columns, each with a statement of its value.

One that says much the same as another has that one's name instead, and None is never a reason.
"""

_UNITS = (("year", 31_557_600), ("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


def _count(number: float, one: str, many: str = "") -> str:
    whole = round(number)
    return f"1 {one}" if whole == 1 else f"{f'{whole:,}' if whole else 'no'} {many or one + 's'}"


def _span(seconds: float) -> str:
    spans = (_count(seconds // length, unit) for unit, length in _UNITS if seconds >= length)
    return next(spans, "under a second")


def _edits_ago(edits: float) -> str:
    return f"{_count(edits, 'edit')} ago" if edits else "in this edit"


def _part(share: float) -> str:
    return f"{max(share, 0.01):.0%}" if share else "none"


def _either(yes: str, no: str) -> Callable[[float], str]:
    return lambda value: yes if value else no


def _unless_absent(wording: Callable[[float], str], absent: str) -> Callable[[float], str]:
    return lambda value: absent if value < 0 else wording(value)


WRITING: Wordings = {
    "unregistered": _either("the author has no account", "the author has an account"),
    "bot": _either("the author is a bot", "the author is not a bot"),
    "experience": lambda n: f"the author had saved {_count(n, 'revision')} before",
    "undone_share": lambda share: f"{_part(share)} of the author's revisions had been undone",
    "lost_share": lambda share: f"{_part(share)} of the author's words had met with removal",
    "peers_undone": lambda share: f"{_part(share)} of recent revisions by such authors were undone",
    "comment": _unless_absent(
        lambda n: f"the edit summary has {_count(n, 'character')}" if n else "no edit summary",
        "the edit summary is hidden",
    ),
    "added": lambda n: f"the edit added {_count(n, 'word')}",
}
"""What a word inherits from the revision that wrote it."""

WORD_SIGNALS: Wordings = {
    "age": lambda n: f"written {_edits_ago(n)}",
    "seconds": "age",
    "seniority": "age",  # as a share of the page's edits
    "keepers": lambda n: (
        f"{_count(n, 'person', 'people')} left it standing"
        if n
        else "nobody has yet left it standing"
    ),
    "neighbours": lambda n: f"{_count(n, 'revision')} by others changed the text around it",
    "churn": "neighbours",  # as a share of later revisions
    "calm": lambda n: (
        f"the text around it last changed {_count(n, 'edit')} ago"
        if n
        else "the text around it has just changed"
    ),
    "removals": lambda n: f"removed and restored {_count(n, 'time')}" if n else "never removed",
    "dispute": "removals",  # as a share of later revisions
    "unchallenged": "keepers",  # edits since it was written or restored
    "erosion": lambda share: f"{_part(share)} of the words written with it have met with removal",
    **WRITING,
    "page_words": None,  # the same for every word of a text
}

REVISION_SIGNALS: Wordings = {
    **WRITING,
    "tenure": "experience",  # seconds since her first revision
    "idle": "experience",  # and since her last
    "since_undone": _unless_absent(
        lambda t: f"the author had been undone {_span(t)} before",
        "the author had never been undone",
    ),
    "since_debut": lambda n: (
        f"the author first edited the page {_count(n, 'revision')} before"
        if n
        else "the author is new to the page"
    ),
    "minor": _either("the edit is marked minor", "the edit is not marked minor"),
    "removed": lambda n: f"the edit removed {_count(n, 'word')}",
    "restored": lambda n: f"the edit restored {_count(n, 'word')}",
    "growth": lambda n: f"the page {'shrank' if n < 0 else 'grew'} by {_count(abs(n), 'byte')}",
    "markup": lambda n: f"markup and punctuation changed by {n:+.1f} bytes a word",
    "removed_share": "removed",
    "removed_age": lambda n: (
        f"the words removed were {_count(n, 'revision')} old" if n else "the edit removed no words"
    ),
    "undoes": lambda n: f"the edit undoes {_count(n, 'revision')}",
    "continues": _either("the author also saved the revision before", "it starts a new edit"),
    "previous_tenure": _unless_absent(
        lambda t: f"the previous author had been editing for {_span(t)}", "the page is new"
    ),
    "pause": _unless_absent(
        lambda t: f"the page had been left alone for {_span(t)}", "the page is new"
    ),
    "skirmish": "page_undos",  # in the last few revisions
    "page_undos": lambda n: f"the page has lately had {_count(n, 'revision')} undone",
    "page_words": lambda n: f"the page has {_count(n, 'word')}",
}

FOLDS = 3
KNOWN = np.dtype(
    [
        *((name, np.float32) for name in REVISION_SIGNALS),
        ("edit", np.float32),  # its edit's number on the page
        ("fold", np.float32),  # which undo model is not trained on it
        ("ages_text", np.float32),  # whether it opens an edit that is counted
    ]
)
"""What was known of a revision when it was saved."""


def matrix_of(columns: Records | Mapping[str, Array], signals: Wordings) -> Array:
    return np.array([columns[name] for name in signals], np.float32).T


def words_before(known: Records) -> Array:
    """How many words each revision found on the page."""
    found: Array = known["page_words"] - known["added"] - known["restored"] + known["removed"]
    return found
