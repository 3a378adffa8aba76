"""Analyse batches ahead of the writer, on the guess that their pages are new to the graph."""

from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from queue import Queue
from threading import Event, Thread

from graphmodel.schema.declaration import Table
from graphmodel.wiki import Wiki
from loaders.dumps.batches import Batch
from loaders.pipeline.drafts import draft
from loaders.pipeline.tables import page_tables


@dataclass(frozen=True, slots=True)
class Prepared:
    batch: Batch
    pages: frozenset[int]
    tables: list[Table]
    """Of those pages, as if the graph had nothing of them."""


def prepare(batch: Batch, wiki: Wiki, stored: Collection[int] = ()) -> Prepared:
    """All the work on a batch that needs no graph. It runs on a thread or on another machine."""
    histories = [history for history in batch.pages if history.header.id not in stored]
    drafts = [draft(history, wiki.phrase_length) for history in histories]
    pages = frozenset(history.header.id for history in histories)
    return Prepared(batch, pages, page_tables(drafts, wiki.site.updated(batch.site)))


def ahead(
    work: Callable[[Batch], Prepared], batches: Iterable[Batch], executor: Executor, depth: int
) -> Generator[Prepared, None, None]:
    """`executor.map`, but taking batches only as results are used, and never waiting for both."""
    futures: Queue[Future[Prepared] | BaseException | None] = Queue(depth)
    abandoned = Event()

    def feed() -> None:
        try:
            for batch in batches:
                if abandoned.is_set():
                    return
                futures.put(executor.submit(work, batch))
            futures.put(None)
        except BaseException as error:
            futures.put(error)

    Thread(target=feed, daemon=True).start()
    try:
        while (future := futures.get()) is not None:
            if isinstance(future, BaseException):
                raise future
            yield future.result()
    finally:
        abandoned.set()
        while not futures.empty():
            futures.get()
