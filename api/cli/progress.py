"""A progress bar on standard error, shown only in a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from api.cli.output import printable
from loaders.dumps.sources import name_of

if TYPE_CHECKING:
    from rich.progress import Progress

    from loaders.dumps.batches import Batch


class ReadingProgress:
    def __init__(self, bar: "Progress | None") -> None:
        self._bar, self._pages = bar, 0
        if bar:
            self._task = bar.add_task("Starting", total=None)

    def passed(self, batch: "Batch") -> None:
        self._pages += len(batch.pages)
        if self._bar:
            name = printable(name_of(batch.source).rpartition("/")[2])
            description = f"{name}: {self._pages:,} pages"
            self._bar.update(
                self._task, description=description, completed=batch.position, total=batch.size
            )

    def stage(self, description: str) -> None:
        if self._bar:
            self._bar.remove_task(self._task)
            self._task = self._bar.add_task(description, total=None)


@contextmanager
def reading_progress() -> Iterator[ReadingProgress]:
    if not sys.stderr.isatty():
        yield ReadingProgress(None)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    name = TextColumn("{task.description}", markup=False)
    columns = name, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        yield ReadingProgress(bar)
