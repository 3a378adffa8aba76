"""The process that `background` starts: it writes pickled batches to standard output."""

import gc
import json
import os
import pickle
import signal
import sys
from collections.abc import Collection, Iterator, Sequence
from queue import Queue
from threading import Thread

from graphmodel.errors import PhrasegraphError
from loaders.dumps.batches import Batch
from loaders.dumps.reading import read_dump

_PIECE_BYTES = 1 << 18
_PIECES_AHEAD = 192


def main(lifeline: str, namespaces: str, *sources: str) -> None:
    Thread(target=_end_with_parent, args=[int(lifeline)], daemon=True).start()
    # Reading makes many tuples and no cycles.
    gc.set_threshold(100_000)
    pieces: Queue[bytes] = Queue(_PIECES_AHEAD)
    Thread(target=_send, args=[pieces], daemon=True).start()
    for message in _messages(sources, json.loads(namespaces)):
        pickled = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        for start in range(0, len(pickled), _PIECE_BYTES):
            pieces.put(pickled[start : start + _PIECE_BYTES])
    pieces.join()


def _messages(
    sources: Sequence[str], namespaces: Collection[int] | None
) -> Iterator[Batch | PhrasegraphError]:
    try:
        for source in sources:
            yield from read_dump(source, namespaces)
    except PhrasegraphError as error:
        yield error


def _send(pieces: Queue[bytes]) -> None:
    with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as pipe:
        while True:
            pipe.write(pieces.get())
            pipe.flush()
            pieces.task_done()


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


if __name__ == "__main__":
    # The parent reports an interruption; this process ends without a word.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    main(*sys.argv[1:])
