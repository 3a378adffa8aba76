"""Keep every core busy on the items of a stream, with only a few of them in memory."""

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from queue import Queue
from threading import Event, Thread
from typing import TypeVar

CORES = os.cpu_count() or 1

Item = TypeVar("Item")
Result = TypeVar("Result")


def ahead(
    work: Callable[[Item], Result], items: Iterable[Item], executor: Executor
) -> Generator[Result, None, None]:
    """`executor.map`, but taking items only as results are used, and never waiting for both."""
    futures: Queue[Future[Result] | BaseException | None] = Queue(CORES + 1)
    abandoned = Event()

    def feed() -> None:
        try:
            for item in items:
                if abandoned.is_set():
                    return
                futures.put(executor.submit(work, item))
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
