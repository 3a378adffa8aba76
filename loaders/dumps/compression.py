"""A source's contents, through whichever library its first bytes call for."""

import bz2
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import zstandard

from loaders.dumps.sources import open_stored

CHUNK_BYTES = 1 << 20
# wikiteam3 compresses with `zstd --long=31`.
_ZSTANDARD_WINDOW = 1 << 31
# indexed_bzip2 reports bad data as the last two.
_READ_ERRORS = (
    OSError, EOFError, lzma.LZMAError, zlib.error, zstandard.ZstdError, RuntimeError, ValueError,
)  # fmt: skip


class UnreadableError(Exception):
    """The bytes ran out or made no sense. The catcher knows the file and the place."""


class Contents(NamedTuple):
    chunks: Iterator[bytes]
    position: Callable[[], int]
    """How many of the stored bytes have been read."""
    size: int | None


_Opened = tuple[Callable[[int], bytes], Callable[[], int]]


@contextmanager
def open_contents(source: str) -> Iterator[Contents]:
    with open_stored(source) as (file, size), ExitStack() as stack:
        with _explained():
            read, position = _open(file, stack)
        yield Contents(_chunks(read), position, size)


def _open(file: io.BufferedReader, stack: ExitStack) -> _Opened:
    magic = file.peek(6)
    if magic.startswith(b"7z\xbc\xaf\x27\x1c"):
        from loaders.dumps.archives import open_archive

        return stack.enter_context(open_archive(file))
    if magic.startswith(b"BZh") and file.seekable():
        import indexed_bzip2

        parallel = stack.enter_context(indexed_bzip2.open(file.name, os.cpu_count()))
        return parallel.read1, lambda: parallel.tell_compressed() // 8
    if magic.startswith(b"BZh"):
        return bz2.BZ2File(file).read1, file.tell
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file).read1, file.tell
    if magic.startswith((b"\xfd7zXZ", b"\x5d\x00\x00")):
        return lzma.LZMAFile(file).read1, file.tell
    if magic.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        library = zstandard.ZstdDecompressor(max_window_size=_ZSTANDARD_WINDOW)
        return library.stream_reader(file, read_across_frames=True).read, file.tell
    return file.read1, file.tell


def _chunks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Large chunks from small reads: a large read that fails would lose all that it had read."""
    pieces, size = [], 0
    try:
        with _explained():
            while piece := read(CHUNK_BYTES):
                pieces.append(piece)
                if (size := size + len(piece)) >= CHUNK_BYTES:
                    yield b"".join(pieces)
                    pieces, size = [], 0
    except UnreadableError:
        yield b"".join(pieces)
        raise
    yield b"".join(pieces)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ConnectionError as error:
        raise UnreadableError(f"the download broke off ({error})") from error
    except EOFError as error:
        raise UnreadableError("the compressed file ends early") from error
    except _READ_ERRORS as error:
        raise UnreadableError(f"the file is damaged or incomplete ({error})") from error
