"""Arrays as long as a wiki. Large ones live in temporary files, so the system can page them out."""

import mmap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO

import numpy as np
from numpy.typing import DTypeLike

from graphmodel.arrays import Array, Ints

MAPPED_BYTES = 4 << 20


def mapped_zeros(count: int, dtype: DTypeLike) -> Array:
    size = count * np.dtype(dtype).itemsize
    if size < MAPPED_BYTES:
        return np.zeros(count, dtype)
    with TemporaryFile() as file:
        # A sparse file would report a full disk as a crash, at some later write to the array.
        file.writelines(_zeros(size))
        return _contents(file, dtype)


def concatenated_columns(
    rows: Iterable[Sequence[Array]], dtypes: Sequence[DTypeLike]
) -> tuple[list[Array], Ints]:
    """The rows' first arrays end to end, then their second, and so on; and each piece's length."""
    lengths: list[int] = []
    with ExitStack() as stack:
        files = [stack.enter_context(SpooledTemporaryFile(MAPPED_BYTES)) for _ in dtypes]
        for row in rows:
            lengths.extend(map(len, row))
            for file, array in zip(files, row, strict=True):
                # As bytes, because NumPy compares the fields of every pair of structured arrays.
                file.write(array.tobytes())
        columns = list(map(_contents, files, dtypes))
    return columns, np.array(lengths, np.int64).reshape(-1, len(dtypes)).T


def _zeros(size: int) -> Iterator[bytes]:
    return (bytes(min(MAPPED_BYTES, size - start)) for start in range(0, size, MAPPED_BYTES))


def _contents(file: IO[bytes], dtype: DTypeLike) -> Array:
    size = file.tell()
    file.seek(0)
    if size < MAPPED_BYTES:
        return np.frombuffer(bytearray(file.read()), dtype)
    descriptor = file.fileno()
    file.flush()
    return np.frombuffer(mmap.mmap(descriptor, size), dtype)
