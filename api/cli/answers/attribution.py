"""A page's text, with each word's author: in colour for a terminal, and as rows otherwise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from api.cli.app import Format
from api.cli.output import Row, note, printable, rows_of, show
from graphmodel.choices import Level
from graphmodel.database.connection import Graph
from graphmodel.times import iso_time
from queries.attribution.words import Attribution, author_names, uncertain_words
from queries.browsing.authors import names_of
from queries.browsing.pages import page_titled
from queries.texts import RevisionText, text_of_page

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#F0E442", "#CC79A7", "#D55E00", "#0072B2")
_OTHERS = "#BBBBBB"
_NOBODY = "(hidden or unknown)"

Value = TypeVar("Value")


def open_text(graph: Graph, title: str, revision: int | None) -> RevisionText:
    """A page's text, with a note on standard error of whatever could mislead."""
    page = page_titled(graph, title)
    text = text_of_page(graph, page, revision)
    if not page.history_complete:
        note("Warning: this history is incomplete. Words may be credited to a later editor.")
    if revision is None and text.position < page.revision_count - 1:
        note(f"Warning: the current text is unavailable. This is revision {text.id}.")
    return text


def word_rows(graph: Graph, attribution: Attribution) -> list[Row]:
    return rows_of(
        word=attribution.words,
        start=attribution.starts,
        origin=attribution.origins,
        author=author_names(graph, [attribution])[attribution],
        written_at=map(iso_time, attribution.written_at),
        uncertain=uncertain_words(graph, [attribution])[attribution],
    )


def share_rows(graph: Graph, attribution: Attribution, level: Level) -> list[Row]:
    names = names_of(graph, [share.author_key or 0 for share in attribution.authors])
    return [
        {
            level.value: number,
            "heading": part.passage.heading,
            "begins": part.passage.opening,
            "author": names.get(share.author_key or 0),
            "words": share.words,
            "share": share.share,
        }
        for number, part in enumerate(attribution.parts(level), 1)
        for share in part.authors
    ]


def show_blame(graph: Graph, attribution: Attribution) -> None:
    names = [name or _NOBODY for name in author_names(graph, [attribution])[attribution]]
    console = Console(soft_wrap=True)
    if console.is_terminal and not console.no_color:
        console.print(_coloured(attribution, names))
    else:
        show(_stretches(attribution, names), Format.TABLE, empty="The text has no words.")


def _coloured(attribution: Attribution, names: list[str]) -> Text:
    counts = Counter(names).most_common()
    leading = counts[: len(_COLOURS)]
    styles = {
        name: f"black on {colour}" for (name, _), colour in zip(leading, _COLOURS, strict=False)
    }
    text, starts, ends = Text(printable(attribution.text)), attribution.starts, attribution.ends
    for name, first, last in groups(names):
        text.stylize(styles.get(name, f"black on {_OTHERS}"), starts[first], ends[last])
    text.append("\n")
    rest = sum(words for _, words in counts[len(leading) :])
    for name, words in [*leading, *[(f"{len(counts) - len(leading)} others", rest)] * bool(rest)]:
        text.append(f"\n{words / len(names):6.1%} ")
        text.append(f" {printable(name)} ", styles.get(name, f"black on {_OTHERS}"))
    return text


def _stretches(attribution: Attribution, names: list[str]) -> list[Row]:
    """A row for each stretch of words with one origin."""
    text, times = attribution.text, attribution.written_at
    cuts = [0, *attribution.starts[1:], len(text)]
    return [
        {
            "revision": origin,
            "date": iso_time(times[first])[:10],
            "author": names[first],
            "text": text[cuts[first] : cuts[last + 1]],
        }
        for origin, first, last in groups(attribution.origins)
    ]


def groups(values: Sequence[Value]) -> Iterator[tuple[Value, int, int]]:
    """Each stretch of equal values, with its first index and its last."""
    for value, group in groupby(range(len(values)), values.__getitem__):
        indexes = list(group)
        yield value, indexes[0], indexes[-1]
