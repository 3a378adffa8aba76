"""The dumps in a 7z archive, end to end, without unpacking them to disk."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import BinaryIO

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from loaders.dumps.compression import UnreadableError

_SNIFFED_BYTES = 4096


@contextmanager
def open_archive(
    stored: io.BufferedReader,
) -> Iterator[tuple[Callable[[int], bytes], Callable[[], int]]]:
    """A function that reads the contents, and one that says how far into the archive it is."""
    with ExitStack() as stack:
        file: BinaryIO = stored
        if not stored.seekable():  # The format keeps its index at the end.
            file = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stored, file)
            file.seek(0)
        # py7zr only pushes, so it gets a thread. Closing the pipe stops it.
        thread = stack.enter_context(ThreadPoolExecutor(1))
        outlet, inlet = os.pipe()
        pipe = stack.enter_context(os.fdopen(outlet, "rb"))
        extraction = thread.submit(_extract, file, os.fdopen(inlet, "wb"))

        def read(count: int) -> bytes:
            return pipe.read(count) or extraction.result() or b""

        yield read, file.tell


def _extract(file: BinaryIO, pipe: BinaryIO) -> None:
    members = _Members(pipe)
    try:
        with pipe, py7zr.SevenZipFile(file) as archive:
            names = [member.filename for member in archive.list() if not member.is_directory]
            xml = [name for name in names if name.lower().endswith(".xml")]
            archive.extract(targets=xml or names, factory=members)
    except py7zr.PasswordRequired as error:
        raise UnreadableError("the 7z archive needs a password") from error
    except Exception as error:  # Damage surfaces as whatever the decoder that meets it raises.
        raise UnreadableError("the 7z archive is damaged or incomplete") from error
    if not members.dumps:
        raise UnreadableError("no member of the 7z archive is a MediaWiki XML dump")


class _Members(WriterFactory):
    def __init__(self, pipe: BinaryIO) -> None:
        self.pipe, self.dumps = pipe, 0

    def create(self, filename: str) -> Py7zIO:
        return _Member(self)


class _Member(NullIO):
    """Passes a dump on, and discards whatever else a scraper packed beside it."""

    def __init__(self, members: _Members) -> None:
        self._members = members
        self._is_dump: bool | None = None

    def write(self, data: bytes | bytearray) -> int:
        if self._is_dump is None:
            self._is_dump = b"<mediawiki" in data[:_SNIFFED_BYTES].replace(b"\0", b"")
            self._members.dumps += self._is_dump
        return self._members.pipe.write(data) if self._is_dump else len(data)
