"""Find what the graph has and a load's sources do not."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.ledgers.ledger import Ledger
from loaders.dumps.batches import Batch
from loaders.writing.writer import Writer

_PAGES_AT_ONCE = 200

_NEXT_LEDGERS = """
MATCH (page:Page) USING INDEX page:Page(id)
WHERE page.id > $after AND ($namespaces IS NULL OR page.namespace IN $namespaces)
WITH page ORDER BY page.id LIMIT $limit
MATCH (page)-[:RECORDED_IN]->(ledger)
RETURN max(page.id) AS last, collect(ledger.data) AS ledgers
"""


@dataclass(frozen=True, slots=True)
class Absent:
    revisions: dict[int, set[int]]
    """By page."""
    whole_pages: int


class Attendance:
    """The ids of the revisions read, kept on disk so that memory does not grow with the wiki."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        file.write(np.zeros(1, np.int64).tobytes())  # no revision's id; an empty file has no map

    def note(self, batch: Batch) -> None:
        ids = [revision.id for history in batch.pages for revision in history.revisions]
        self._file.write(np.array(ids, np.int64).tobytes())

    def absent(self, writer: Writer, namespaces: Collection[int] | None) -> Iterator[Absent]:
        """A few pages at a time, among those of the namespaces that were read."""
        self._file.flush()
        seen: Ints = np.memmap(self._file, np.int64, "r+")
        seen.sort()
        wanted, after = None if namespaces is None else list(namespaces), 0
        while True:
            [row] = writer.run(_NEXT_LEDGERS, after=after, namespaces=wanted, limit=_PAGES_AT_ONCE)
            if (after := row["last"]) is None:
                return
            revisions, whole_pages = {}, 0
            for packed in row["ledgers"]:
                stored = Ledger.from_bytes(packed).revisions
                ids = stored["id"]
                absent = ids[seen[np.searchsorted(seen, ids, "right") - 1] != ids]
                if len(absent):
                    revisions[int(stored["page"][0])] = set(absent.tolist())
                    whole_pages += len(absent) == len(ids)
            if revisions:
                yield Absent(revisions, whole_pages)
