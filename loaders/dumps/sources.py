"""Where bytes come from: a file, standard input or the web. Cheap to import."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from graphmodel.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

STANDARD_INPUT = "-"
CONTACT_VARIABLE = "PHRASEGRAPH_CONTACT"
TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 1 << 16


class Stored(NamedTuple):
    """A source as it is stored, perhaps compressed. Its `tell` works even on a pipe."""

    file: io.BufferedReader
    size: int | None


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def name_of(source: str) -> str:
    """What messages call a source: never by a password in its address."""
    if source == STANDARD_INPUT:
        return "standard input"
    return re.sub(r"//[^/]*@", "//", source, count=1) if is_url(source) else source


def user_agent() -> str:
    """Wikimedia asks every client to say how its operator can be reached."""
    from importlib.metadata import version

    contact = " ".join(os.environ.get(CONTACT_VARIABLE, "").split())
    contact = contact.encode("ascii", "backslashreplace").decode()
    operator = f" ({contact})" if contact else ""
    return f"phrasegraph/{version('phrasegraph')}{operator} httpx/{version('httpx')}"


def check_readable(source: str) -> None:
    if source == STANDARD_INPUT or is_url(source):
        return
    if not os.access(source, os.F_OK):
        raise InputError(f"{source}: there is no such file. Check the path.")
    if Path(source).is_dir():
        raise InputError(f"{source}: this is a folder. Name the files in it.")
    if not os.access(source, os.R_OK):
        raise InputError(f"{source}: you may not read this file. Check its permissions.")


@contextmanager
def open_stored(source: str) -> Iterator[Stored]:
    check_readable(source)
    if is_url(source):
        with _download(source) as stored:
            yield stored
    elif source == STANDARD_INPUT:
        yield _piped(sys.stdin.buffer)  # type: ignore[arg-type]
    else:
        with Path(source).open("rb") as file:
            status = os.fstat(file.fileno())
            yield Stored(file, status.st_size) if stat.S_ISREG(status.st_mode) else _piped(file)


def _piped(pipe: io.BufferedReader) -> Stored:
    chunks = iter(partial(pipe.read, _CHUNK_BYTES), b"")
    return Stored(io.BufferedReader(_ChunkFile(chunks)), None)


@contextmanager
def _download(url: str) -> Iterator[Stored]:
    import httpx

    def failure(error: Exception) -> InputError:
        return InputError(
            f"{name_of(url)}: the download failed ({error}). "
            "Check the address, or download the file and load that."
        )

    def chunks(response: httpx.Response) -> Iterator[bytes]:
        try:
            yield from response.iter_bytes()
        except httpx.HTTPError as error:
            raise ConnectionError(error) from error

    headers = {"User-Agent": user_agent(), "Accept-Encoding": "identity"}
    try:
        with httpx.stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=TIMEOUT_SECONDS
        ) as response:
            if not response.is_success:
                raise httpx.HTTPError(f"HTTP {response.status_code} {response.reason_phrase}")
            size = int(response.headers.get("Content-Length", 0))
            yield Stored(io.BufferedReader(_ChunkFile(chunks(response))), size or None)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise failure(error) from error


class _ChunkFile(io.RawIOBase):
    """A file that cannot seek, made of successive chunks."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._chunk, self._position = chunks, io.BytesIO(), 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if not (count := self._chunk.readinto(buffer)):
            self._chunk = io.BytesIO(next(self._chunks, b""))
            count = self._chunk.readinto(buffer)
        self._position += count
        return count
