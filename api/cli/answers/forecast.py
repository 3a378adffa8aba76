"""Forecasts as rows, and as shading for a terminal."""

from bisect import bisect_right
from collections.abc import Sequence
from heapq import nsmallest
from operator import itemgetter
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from api.cli.answers.attribution import groups, word_rows
from api.cli.app import Format
from api.cli.output import Row, note, printable, rows_of, show, show_json
from graphmodel.choices import Level
from graphmodel.database.connection import Graph
from graphmodel.times import iso_time
from queries.attribution.words import Attribution, author_names
from queries.browsing.authors import names_of
from queries.browsing.pages import pages_by_id
from queries.browsing.wiki import read_wiki
from queries.forecast.forecasts import Forecast, forecasts_of, undo_reasons_of
from queries.records import Revision

if TYPE_CHECKING:
    from graphmodel.forecast.backtest import Result

_SHADES = {0.5: "#F16913", 0.75: "#FDAE6B", 0.9: "#FEE6CE"}
"""For the probabilities below each limit."""
_WEAKEST = 10
_EXCERPT = 60  # characters


def show_forecast(graph: Graph, attribution: Attribution, by: Level | None, output: Format) -> None:
    forecast = forecasts_of(graph, [attribution.source])[attribution.source]
    if isinstance(forecast, str):
        if output is Format.JSON:
            show_json(None)
        note(f"There is no forecast. {forecast}")
        return
    console = Console(soft_wrap=True)
    if by:
        rows = _part_rows(forecast, by)
    elif output is not Format.TABLE:
        added = rows_of(lasts=forecast.probabilities, reasons=forecast.reasons)
        rows = [{**a, **b} for a, b in zip(word_rows(graph, attribution), added, strict=True)]
    elif console.is_terminal and not console.no_color:
        console.print(_shaded(attribution, forecast))
        weakest = nsmallest(_WEAKEST, _stretches(graph, attribution, forecast), itemgetter("lasts"))
        rows = [{**row, "text": str(row["text"])[:_EXCERPT]} for row in weakest]
    else:
        rows = _stretches(graph, attribution, forecast)
    show(rows, output, empty="The text has no words.")
    note(f"“lasts” is the probability of being on the page K = {forecast.horizon} edits later.")


def patrol_rows(graph: Graph, revisions: Sequence[Revision], output: Format) -> list[Row]:
    pages = pages_by_id(graph, [revision.page_id for revision in revisions])
    names = names_of(graph, [revision.author_key or 0 for revision in revisions])
    reasons = undo_reasons_of(graph, [revision.id for revision in revisions])
    site = read_wiki(graph).wiki.site
    return [
        {
            "undo_risk": revision.undo_risk,
            "revision": revision.id,
            "saved_at": iso_time(revision.timestamp),
            "page": pages[revision.page_id].title,
            "author": names.get(revision.author_key or 0),
            "reasons": reasons.get(revision.id),
            **({} if output is Format.TABLE else {"url": site.revision_url(revision.id)}),
        }
        for revision in revisions
    ]


def evaluation_rows(results: Sequence["Result"]) -> list[Row]:
    return [
        {
            "question": result.question,
            "with_blankings": result.blankings,
            "predictor": result.predictor.value,
            "base_rate": result.accuracy.base_rate,
            "auc": result.accuracy.auc,
            "flagged": result.accuracy.flagged,
            "precision": result.accuracy.precision,
            "recall": result.accuracy.recall,
            "calibration_error": result.accuracy.calibration and result.accuracy.calibration.error,
        }
        for result in results
    ]


def _part_rows(forecast: Forecast, level: Level) -> list[Row]:
    return [
        {
            "heading": part.passage.heading,
            "begins": part.passage.opening,
            "words": part.passage.word_count,
            "lasts": part.expected_share,
            "reasons": part.reasons,
        }
        for part in forecast.parts(level)
    ]


def _stretches(graph: Graph, attribution: Attribution, forecast: Forecast) -> list[Row]:
    """A row for each stretch of words with one origin and one forecast."""
    names, text = author_names(graph, [attribution])[attribution], attribution.text
    cuts = [0, *attribution.starts[1:], len(text)]
    alike = list(zip(attribution.origins, forecast.probabilities, strict=True))
    return [
        {
            "lasts": chance,
            "revision": origin,
            "author": names[first],
            "reasons": forecast.reasons[first],
            "text": text[cuts[first] : cuts[last + 1]],
        }
        for (origin, chance), first, last in groups(alike)
    ]


def _shaded(attribution: Attribution, forecast: Forecast) -> Text:
    limits, styles = list(_SHADES), [*(f"black on {colour}" for colour in _SHADES.values()), ""]
    text, starts, ends = Text(printable(attribution.text)), attribution.starts, attribution.ends
    for band, first, last in groups([bisect_right(limits, p) for p in forecast.probabilities]):
        text.stylize(styles[band], starts[first], ends[last])
    text.append("\n\nLikely to last: ")
    for limit, style in zip(limits, styles, strict=False):
        text.append(f" under {limit:.0%} ", style)
    text.append("\n")
    return text
