"""Values that wait on disk, so that memory does not grow with a wiki."""

import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def put(self, value: object) -> int:
        """Returns the place to get it from."""
        place = self._file.seek(0, os.SEEK_END)
        pickle.dump(value, self._file, pickle.HIGHEST_PROTOCOL)
        return place

    def get(self, place: int) -> Any:
        self._file.seek(place)
        return pickle.load(self._file)

    def __iter__(self) -> Iterator[Any]:
        place, end = 0, self._file.seek(0, os.SEEK_END)
        while place < end:
            value, place = self.get(place), self._file.tell()
            yield value


@contextmanager
def spooling(folder: Path | None = None) -> Iterator[Spool]:
    with TemporaryFile(dir=folder) as file:
        yield Spool(file)
