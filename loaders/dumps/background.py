"""Read dumps in a child process, so that parsing overlaps start-up and analysis.

Cheap to import: the child is under way before this process loads NumPy.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from graphmodel.errors import InputError, PhrasegraphError
from loaders.dumps.sources import STANDARD_INPUT, check_readable, name_of

if TYPE_CHECKING:
    from loaders.dumps.batches import Batch

_PIPE_BYTES = 1 << 20


@contextmanager
def read_in_background(
    sources: Sequence[str], namespaces: Collection[int] | None = None
) -> Iterator[Iterator["Batch"]]:
    """The batches and errors of `read_dump`, for each source in turn."""
    for source in sources:
        check_readable(source)
    if sources.count(STANDARD_INPUT) > 1:
        raise InputError("Standard input can be read only once. Give - once.")
    # The child sees this pipe close when this process ends, even if it is killed.
    lifeline, held = os.pipe()
    os.set_inheritable(lifeline, True)
    wanted = json.dumps(None if namespaces is None else list(namespaces))
    with (
        os.fdopen(lifeline),
        os.fdopen(held, "w"),
        subprocess.Popen(
            [sys.executable, "-P", "-m", "loaders.dumps.child", str(lifeline), wanted, *sources],
            stdout=subprocess.PIPE,
            pipesize=_PIPE_BYTES,
            close_fds=False,  # A source may be the shell's <(command).
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        ) as child,
    ):
        try:
            yield _received(child, sources)
        finally:
            child.kill()


def _received(child: subprocess.Popen[bytes], sources: Sequence[str]) -> Iterator["Batch"]:
    assert child.stdout is not None
    for source in sources:
        finished = False
        while not finished:
            try:
                message = pickle.load(child.stdout)
            except (EOFError, pickle.UnpicklingError):
                status = child.wait()
                how = f"signal {-status}" if status < 0 else f"status {status}"
                raise PhrasegraphError(
                    f"{name_of(source)}: the process that was reading it ended with {how}. "
                    "Check that there is enough memory, and run the command again."
                ) from None
            if isinstance(message, PhrasegraphError):
                raise message
            finished = message.last
            yield message
