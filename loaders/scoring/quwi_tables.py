"""QuWi's outcome as tables of the schema, a few pages at a time. Nothing here is written."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import (
    Ints,
    Records,
    counts_in,
    joined_ranges,
    offsets_of,
    pack,
    split_lists,
    with_nulls,
)
from graphmodel.history.contributors import NOBODY
from graphmodel.history.pages import digest_of
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.engine import Outcome
from graphmodel.quwi.judgments import goodness_of
from graphmodel.quwi.review import review_of
from graphmodel.quwi.scores import Tally, page_scores, tally_of, word_scores
from graphmodel.quwi.snapshots import page_snapshots, wiki_snapshots
from graphmodel.schema import quwi as schema
from graphmodel.schema.declaration import Table
from graphmodel.schema.pages import FORMAT_VERSION


def wiki_table(outcome: Outcome) -> Table:
    snapshots = wiki_snapshots(outcome.journal, *page_snapshots(outcome.journal))
    *_, score = None, *with_nulls(snapshots["score"])
    row = (FORMAT_VERSION, score, pack([snapshots]))
    return Table.of_rows(schema.WIKI_SCORES, "format_version quwi_score quwi_snapshots", [row])


def people_table(outcome: Outcome) -> Table:
    authors, readers = outcome.authors, outcome.readers
    columns = {
        "key": outcome.people.tolist(),
        "author_score": with_nulls(authors.scores),
        "author_steadiness": authors.steadiness.tolist(),
        "reader_score": with_nulls(readers.scores),
        "reader_steadiness": readers.steadiness.tolist(),
    }
    return Table(schema.PERSON_SCORES, columns)


def tables_of_pages(
    record: WikiRecord, outcome: Outcome, stored: Mapping[int, int | None]
) -> Iterator[tuple[list[int], list[Table]]]:
    """Some whole pages' ids and tables at a time, but for those whose digest is `stored`."""
    everything = record.ledger.revisions
    for part in outcome.parts():
        ids, of = part.journal.activity.page_ids(), everything["page"]
        revisions = everything[bisect_left(of, ids[0]) : bisect_right(of, ids[-1])]
        journals = _journal_rows(part, revisions)
        changed = [
            at for at, (page, *_, digest) in enumerate(journals) if stored.get(page) != digest
        ]
        if changed:
            rows = [journals[at] for at in changed]
            tables = _Pages(part, tally_of(part.journal), revisions).tables(np.array(changed))
            tables.append(Table.of_rows(schema.JOURNAL, "page data revisions digest", rows))
            yield ids[changed].tolist(), tables


def _journal_rows(outcome: Outcome, revisions: Records) -> list[tuple[int, bytes, int, int]]:
    """Each digest stands for all of its page's tables."""
    ids = outcome.journal.activity.page_ids()
    counts = counts_in(revisions["page"], ids)
    rows = zip(ids.tolist(), outcome.journal.packed_pages(), counts.tolist(), strict=True)
    return [(page, data, count, digest_of(b"%d %b" % (count, data))) for page, data, count in rows]


@dataclass(frozen=True)
class _Pages:
    outcome: Outcome
    tally: Tally
    revisions: Records

    def tables(self, pages: Ints) -> list[Table]:
        """Of the pages at these places in the journal."""
        activity, spans = self.outcome.journal.activity, self.tally.spans
        # Where each page's contributions, readings and stored judgments start.
        (edits, made, _), judgments = activity.page_bounds(), np.flatnonzero(spans.changed)
        readings = np.searchsorted(spans.readings, edits)
        judged = np.searchsorted(spans.contributions[judgments], made)
        ids = activity.contribution_ids()
        return [
            self._contributions(_rows_of(pages, made), ids, activity.mark_offsets()),
            self._judged(judgments[_rows_of(pages, judged)], ids),
            self._read(spans.readings[_rows_of(pages, readings)]),
            self._page_scores(pages),
        ]

    def _contributions(self, rows: Ints, ids: Ints, mark_offsets: Ints) -> Table:
        activity, tally = self.outcome.journal.activity, self.tally
        made, marks = activity.contributions[rows], activity.marks[_rows_of(rows, mark_offsets)]
        offsets = offsets_of(mark_offsets[rows + 1] - mark_offsets[rows])
        support = np.where(made["deletion"], np.nan, tally.support[rows])
        columns = {
            "id": ids[rows].tolist(),
            "revision": activity.edits["revision"][made["edit"]].tolist(),
            "deletion": made["deletion"].tolist(),
            "size": made["size"].tolist(),
            "surviving": tally.sizes[rows].tolist(),
            "score": with_nulls(tally.rated.scores[rows]),
            "steadiness": tally.rated.steadiness[rows].tolist(),
            "readers": tally.readers[rows].tolist(),
            "word_score": with_nulls(word_scores(support)),
            "marks": split_lists(activity.edits["position"][marks["edit"]], offsets),
            "sizes": split_lists(marks["size"], offsets),
        }
        return Table(schema.CONTRIBUTION, columns)

    def _judged(self, rows: Ints, ids: Ints) -> Table:
        spans, people = self.tally.spans, self.outcome.journal.activity.edits["person"]
        readers = people[spans.readings[spans.starts[rows]]]
        rows, readers = rows[readers != NOBODY], readers[readers != NOBODY]
        judged, values = spans.contributions[rows], spans.values[rows]
        columns = {
            "start": readers.tolist(),
            "end": ids[judged].tolist(),
            "value": values.tolist(),
            "weight": [1.0] * len(rows),
            "goodness": goodness_of(values, self.tally.rated.scores[judged]).tolist(),
        }
        return Table(schema.JUDGED, columns)

    def _read(self, readings: Ints) -> Table:
        journal, visits = self.outcome.journal, self.outcome.visits
        readings = readings[journal.activity.edits["person"][readings] != NOBODY]
        edits = journal.activity.edits[readings]
        columns = {
            "start": edits["person"].tolist(),
            "end": edits["page"].tolist(),
            "revision": edits["revision"].tolist(),
            "position": edits["position"].tolist(),
            "reader_score": journal.standings["reader_score"][readings].tolist(),
            "goodness": with_nulls(visits.scores[readings]),
            "steadiness": visits.steadiness[readings].tolist(),
        }
        return Table(schema.READ, columns)

    def _page_scores(self, pages: Ints) -> Table:
        journal = self.outcome.journal
        scores = page_scores(journal, self.tally)
        review = review_of(self.revisions, self.outcome, self.tally)
        columns = {
            "id": journal.activity.page_ids()[pages].tolist(),
            "quwi_score": with_nulls(scores.scores[pages]),
            "quwi_support": with_nulls(scores.support[pages]),
            "readers": review.readers[pages].tolist(),
            "main_author_share": with_nulls(review.main_author_share[pages]),
            "revert_share": review.revert_share[pages].tolist(),
            "disputes": review.disputes[pages].tolist(),
        }
        return Table(schema.PAGE_SCORES, columns)


def _rows_of(lists: Ints, offsets: Ints) -> Ints:
    """The items of some of several joined lists."""
    return joined_ranges(offsets[lists], offsets[lists + 1] - offsets[lists])
