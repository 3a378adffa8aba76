"""The bytes of a file, compressed or not."""

from collections.abc import Iterator
from pathlib import Path

from graphmodel.errors import InputError
from loaders.dumps.compression import UnreadableError, open_contents


def chunks_of(path: Path) -> Iterator[bytes]:
    try:
        with open_contents(str(path)) as contents:
            yield from contents.chunks
    except UnreadableError as error:
        raise InputError(f"{path}: {error}. Save or download it again.") from None
