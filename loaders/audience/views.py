"""Store counts of views by title and period, so that a count given twice is counted once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from graphmodel.arrays import batched
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.history.site import Site
from graphmodel.reputation.views import VIEWS, merge_views, pack_views, unpack_views
from graphmodel.schema.declaration import Table
from graphmodel.schema.readers import VIEW_COUNTS
from loaders.scoring.scoring import score_if_stale
from loaders.tables.pageviews import as_pageview_file, project_of, read_pageviews
from loaders.tables.views import ViewRow, read_view_table
from loaders.writing.statements import write
from loaders.writing.titles import pages_by_title
from loaders.writing.writer import Writer, writing

_TITLES_AT_ONCE = 20_000

_STORED = """
UNWIND $titles AS title
MATCH (counts:ViewCounts {title: title}) USING INDEX SEEK counts:ViewCounts(title)
RETURN collect([title, counts.data]) AS counts
"""

_Periods = Counter[tuple[int, int]]


@dataclass
class ViewsReport:
    rows: int = 0
    views: int = 0
    """In the rows that matched a page."""
    unmatched: Counter[str] = field(default_factory=Counter)
    """The rows of each title that no page has. They are not stored."""


def load_views(graph: Graph, paths: Sequence[Path], project: str | None = None) -> ViewsReport:
    """`project` names the wiki in Wikimedia's files, if its address does not."""
    report = ViewsReport()
    with writing(graph) as writer:
        site = writer.wiki.site
        try:
            for path in paths:
                _store_file(writer, _rows(path, site, project), report)
        finally:
            score_if_stale(writer)
    return report


def _rows(path: Path, site: Site, project: str | None) -> Iterator[ViewRow]:
    if (file := as_pageview_file(path)) is None:
        return read_view_table(path)
    if (project := project or project_of(site)) is None:
        raise InputError(
            f"{path} counts the views of all Wikimedia's wikis, and this wiki's address is not "
            "among them. Name it with --project, such as en.wikipedia."
        )
    return read_pageviews(file, project)


def _store_file(writer: Writer, file: Iterator[ViewRow], report: ViewsReport) -> None:
    """Within a file, rows of one title and period add up: desktop and mobile, for instance."""
    periods: dict[str, _Periods] = defaultdict(Counter)
    rows: Counter[str] = Counter()
    for row in file:
        title = writer.wiki.site.normal_title(row.title)
        rows[title] += 1
        for start, end, count in row.counts:
            periods[title][start, end] += count
    for titles in batched(sorted(rows), _TITLES_AT_ONCE):
        some = {title: periods[title] for title in titles}
        matched = _store_titles(writer, some)
        report.views += sum(periods[title].total() for title in matched)
        report.unmatched.update({title: rows[title] for title in some.keys() - matched})
    report.rows += rows.total()


def _store_titles(writer: Writer, periods: dict[str, _Periods]) -> set[str]:
    with writer.transaction() as transaction:
        pages = pages_by_title(transaction, periods)
        stored = dict(transaction.run(_STORED, titles=list(pages))[0]["counts"])
        changed = []
        for title, page in pages.items():
            new = np.array([(page, *when, count) for when, count in periods[title].items()], VIEWS)
            old = unpack_views(stored[title]) if title in stored else new[:0]
            if (merged := pack_views(merge_views(old, new))) != stored.get(title):
                changed.append((title, merged))
        if changed:
            writer.mark(scores_stale=True)
        write(transaction, [Table.of_rows(VIEW_COUNTS, "title data", changed)], reuse=True)
    return set(pages)
