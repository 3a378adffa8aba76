"""Prepare batches of small pages in other processes. Most of that work holds the GIL."""

import gc
import os
import signal
import time
from collections.abc import Collection
from concurrent.futures import BrokenExecutor
from threading import Lock, Thread
from typing import Any

from graphmodel.errors import PhrasegraphError
from graphmodel.schema.declaration import Table
from graphmodel.wiki import Wiki
from loaders.dumps.batches import Batch
from loaders.lookahead import CORES
from loaders.pipeline.preparing import Prepared, prepare

PAGES_TO_REPAY = 3_000
"""A load that has analysed this many is likely to repay the start of the processes."""
MANY_PAGES = 10
"""A batch with fewer spends its time in kernels, for which threads are enough."""
_MOST_PROCESSES = 4  # one reader cannot feed more


class Preparer:
    """`prepare`, for several threads to call at once."""

    def __init__(self) -> None:
        self._lock, self._pages = Lock(), 0
        self._pool: Any = None

    def __call__(self, batch: Batch, wiki: Wiki, stored: Collection[int]) -> Prepared:
        pages = len(batch.pages) - len(stored)
        with self._lock:
            self._pages += pages
            if not self._pool and self._pages > PAGES_TO_REPAY and CORES > 1:
                self._pool = _start_pool()
        if not self._pool or pages < MANY_PAGES:
            return prepare(batch, wiki, stored)
        try:
            return Prepared(batch, *self._pool.submit(_tables_of, batch, wiki, stored).result())
        except BrokenExecutor:
            raise PhrasegraphError(
                "A process that was analysing pages has ended. "
                "Check that there is enough memory, and run the command again."
            ) from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)


def _start_pool() -> Any:
    # Unlike the standard library's pool, it does not run the user's main module again.
    from loky import ProcessPoolExecutor

    # Or its processes would import a stray `random.py` of the current folder.
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    workers = min(CORES, _MOST_PROCESSES)
    return ProcessPoolExecutor(workers, initializer=_follow, initargs=[os.getpid()])


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it, even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)
    Thread(target=watch, daemon=True).start()


def _tables_of(
    batch: Batch, wiki: Wiki, stored: Collection[int]
) -> tuple[frozenset[int], list[Table]]:
    """The batch need not travel back."""
    prepared = prepare(batch, wiki, stored)
    return prepared.pages, prepared.tables
