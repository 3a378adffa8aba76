"""QuWi's outcome as tables of the schema, a few pages at a time. Nothing here is written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from graphmodel.arrays import Ints, joined_ranges, offsets_of, pack, split_lists, with_nulls
from graphmodel.history.contributors import NOBODY
from graphmodel.history.pages import digest_of
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.engine import Outcome, score_wiki
from graphmodel.quwi.judgments import goodness_of
from graphmodel.quwi.review import Review, review_of
from graphmodel.quwi.scores import PageScores, Tally, page_scores, tally_of, word_scores
from graphmodel.quwi.snapshots import page_snapshots, wiki_snapshots
from graphmodel.schema import quwi as schema
from graphmodel.schema.declaration import Table
from graphmodel.schema.pages import FORMAT_VERSION

_ROWS_AT_ONCE = 50_000


@dataclass(frozen=True)
class QuwiTables:
    outcome: Outcome
    tally: Tally
    scores: PageScores
    review: Review
    pages: Ints
    """The ids of the content pages that have a readable revision. The next three are parallel."""
    revision_counts: Ints
    journals: list[bytes]
    digests: list[int]
    """Each stands for all of its page's rows."""

    @classmethod
    def of(cls, record: WikiRecord) -> Self:
        outcome, ledger = score_wiki(record), record.ledger
        journal, tally = outcome.journal, tally_of(outcome.journal)
        pages = journal.activity.page_ids()
        counts = np.diff(ledger.page_offsets())[np.searchsorted(ledger.page_ids(), pages)]
        packed = list(journal.packed_pages())
        digests = [digest_of(b"%d %b" % each) for each in zip(counts, packed, strict=True)]
        scores, review = page_scores(journal, tally), review_of(ledger, outcome, tally)
        return cls(outcome, tally, scores, review, pages, counts, packed, digests)

    def readers(self) -> list[int]:
        """The keys of those who need the `Reader` label before any page's tables are written."""
        people = self.outcome.journal.activity.edits["person"][self.tally.spans.readings]
        return [*np.setdiff1d(people, [NOBODY]).tolist()]

    def of_wiki(self) -> Table:
        journal = self.outcome.journal
        snapshots = wiki_snapshots(journal, *page_snapshots(journal))
        *_, score = None, *with_nulls(snapshots["score"])
        row = (FORMAT_VERSION, score, pack([snapshots]))
        return Table.of_rows(schema.WIKI_SCORES, "format_version quwi_score quwi_snapshots", [row])

    def of_people(self) -> Table:
        authors, readers = self.outcome.authors, self.outcome.readers
        columns = {
            "key": self.outcome.people.tolist(),
            "author_score": with_nulls(authors.scores),
            "author_steadiness": authors.steadiness.tolist(),
            "reader_score": with_nulls(readers.scores),
            "reader_steadiness": readers.steadiness.tolist(),
        }
        return Table(schema.PERSON_SCORES, columns)

    def of_pages(self, stored: Mapping[int, int | None]) -> Iterator[tuple[list[int], list[Table]]]:
        """Some whole pages' ids and tables at a time, but for those whose digest is `stored`."""
        activity, spans = self.outcome.journal.activity, self.tally.spans
        pairs = zip(self.pages.tolist(), self.digests, strict=True)
        changed = np.flatnonzero([stored.get(page) != digest for page, digest in pairs])
        # Where each page's readings, contributions and stored judgments start.
        edits, mark_offsets = activity.page_offsets(), activity.mark_offsets()
        judgments = np.flatnonzero(spans.changed)
        readings = np.searchsorted(spans.readings, edits)
        made = np.searchsorted(activity.contributions["birth"], edits)
        judged = np.searchsorted(spans.contributions[judgments], made)
        ids = activity.contribution_ids()

        rows = offsets_of(1 + np.diff(readings + made + judged)[changed])[:-1]
        starts = np.unique(rows // _ROWS_AT_ONCE, return_index=True)[1]
        for pages in np.split(changed, starts)[1:]:
            tables = [
                self._contributions(_rows_of(pages, made), ids, mark_offsets),
                self._judged(judgments[_rows_of(pages, judged)], ids),
                self._read(spans.readings[_rows_of(pages, readings)]),
                self._page_scores(pages),
                self._journals(pages),
            ]
            yield self.pages[pages].tolist(), tables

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
        scores, review = self.scores, self.review
        columns = {
            "id": self.pages[pages].tolist(),
            "quwi_score": with_nulls(scores.scores[pages]),
            "quwi_support": with_nulls(scores.support[pages]),
            "readers": review.readers[pages].tolist(),
            "main_author_share": with_nulls(review.main_author_share[pages]),
            "revert_share": review.revert_share[pages].tolist(),
            "disputes": review.disputes[pages].tolist(),
        }
        return Table(schema.PAGE_SCORES, columns)

    def _journals(self, pages: Ints) -> Table:
        columns = {
            "page": self.pages[pages].tolist(),
            "data": [self.journals[page] for page in pages],
            "revisions": self.revision_counts[pages].tolist(),
            "digest": [self.digests[page] for page in pages],
        }
        return Table(schema.JOURNAL, columns)


def _rows_of(lists: Ints, offsets: Ints) -> Ints:
    """The items of some of several joined lists."""
    return joined_ranges(offsets[lists], offsets[lists + 1] - offsets[lists])
