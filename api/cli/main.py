"""The `phrasegraph` command. Here, and only here, a failure becomes one line and an exit status."""

import atexit
import gc
import logging
import os
import pkgutil
import sys
from importlib import import_module

from api.cli import commands
from api.cli.app import app
from api.cli.output import printable
from graphmodel.errors import PhrasegraphError

for _subject in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    import_module(_subject.name)


def main() -> None:
    # Starting a pool of threads that nothing here needs would double NumPy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and loads make many objects and few cycles, so collecting often only costs time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    logging.basicConfig(format="%(message)s")
    for package in ("api", "graphmodel", "loaders"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        app(prog_name="phrasegraph")
    except PhrasegraphError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}. Put that right, and run this again.")
