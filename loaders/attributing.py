"""Attribution with no database: a line of JSON for each page of some dumps."""

from array import array
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import itemgetter

import numpy as np
import orjson

from graphmodel.choices import Method
from graphmodel.errors import NotFoundError, PhrasegraphError
from graphmodel.history.continuity import absent_parents, latest_readable, unreadable_reasons
from graphmodel.history.merging import merge
from graphmodel.history.pages import History
from graphmodel.ledgers.analysis import attribute
from loaders.dumps.batches import Batch
from loaders.lookahead import CORES, ahead
from loaders.spool import Spool, spooling


class _Places:
    """Where each page is in the spool, in a few bytes a page."""

    def __init__(self) -> None:
        self._rows = array("q")

    def add(self, page: int, line: int, batch: int) -> None:
        self._rows.extend((page, line, batch))

    def by_page(self) -> Iterator[list[list[int]]]:
        """The rows of each page, in the order in which pages first came."""
        rows = np.frombuffer(self._rows, np.int64).reshape(-1, 3)
        _, firsts, pages = np.unique(rows[:, 0], return_index=True, return_inverse=True)
        in_order = (rows[row].tolist() for row in np.argsort(firsts[pages], kind="stable"))
        return (list(group) for _, group in groupby(in_order, itemgetter(0)))


@dataclass
class Attributor:
    method: Method
    phrase_length: int
    revision: int | None = None
    """The one revision to attribute, in place of every page's latest."""
    incomplete_pages: set[int] = field(default_factory=set)

    def lines(self, batches: Iterable[Batch]) -> Iterator[bytes]:
        """More of a page may come at any time, so lines wait on disk until the sources end.

        If a source is faulty, the lines of the whole pages before the fault come first.
        """
        places, fault, written = _Places(), None, False
        with spooling() as spool:
            try:
                self._spool(batches, spool, places)
            except PhrasegraphError as error:
                fault = error
            for parts in places.by_page():
                if len(parts) == 1:
                    line = spool.get(parts[0][1])
                else:
                    line = self._line(merge([_spooled(spool, page, at) for page, _, at in parts]))
                written = written or bool(line)
                yield line
        if fault:
            raise fault
        if self.revision and not written:
            raise NotFoundError(f"No revision {self.revision} has a text here. Check its id.")

    def _spool(self, batches: Iterable[Batch], spool: Spool, places: _Places) -> None:
        def work(batch: Batch) -> tuple[Batch, list[bytes]]:
            return batch, list(map(self._line, batch.pages))

        # Reading has a core. More threads than there are cores would only fight over the GIL.
        with ThreadPoolExecutor(max(CORES - 1, 1)) as executor:
            for batch, lines in ahead(work, batches, executor):
                batch_place = spool.put(batch.pages)
                for history, line in zip(batch.pages, lines, strict=True):
                    places.add(history.header.id, spool.put(line), batch_place)

    def _line(self, whole: History) -> bytes:
        history = _ending_at(whole, self.revision) if self.revision else whole
        if history is None:
            return b""
        words, positions = attribute(history, self.method, self.phrase_length)
        page, revisions = history.header.id, history.revisions
        shown = latest_readable(revisions, unreadable_reasons(revisions))
        complete = not any(absent_parents(revisions))
        (self.incomplete_pages.discard if complete else self.incomplete_pages.add)(page)
        ids = np.array([revision.id for revision in revisions])
        names = np.array([revision.contributor.name for revision in revisions], object)
        line = {
            "title": history.header.title,
            "page_id": page,
            "revision_id": shown,
            "current": shown == whole.revisions[-1].id,
            "history_complete": complete,
            # A word has nothing in it that JSON escapes.
            "words": orjson.Fragment(b'["%b"]' % words.replace(b" ", b'","') if words else b"[]"),
            "origins": ids[positions],
            "authors": names[positions].tolist(),
        }
        return orjson.dumps(line, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE)


def only_titled(batches: Iterable[Batch], title: str) -> Iterator[Batch]:
    found = False
    for batch in batches:
        spellings = title, batch.site.normal_title(title)
        if pages := [history for history in batch.pages if history.header.title in spellings]:
            found = True
            yield replace(batch, pages=pages)
    if not found:
        raise NotFoundError(f"There is no page “{title}” here. Check its spelling.")


def _ending_at(history: History, revision: int) -> History | None:
    """None if the page lacks that revision, or its text."""
    ids = [each.id for each in history.revisions]
    if revision not in ids or unreadable_reasons(history.revisions)[ids.index(revision)]:
        return None
    return merge([history], without=set(ids[ids.index(revision) + 1 :]))


def _spooled(spool: Spool, page: int, batch_place: int) -> History:
    histories: list[History] = spool.get(batch_place)
    return next(history for history in histories if history.header.id == page)
