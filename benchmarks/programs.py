"""Run Phrasegraph and its peers as whole processes, and measure them."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

import psutil

from graphmodel.database import server
from graphmodel.database.home import Home

PHRASEGRAPH = [str(Path(sys.executable).with_name("phrasegraph"))]
WIKIWHO = [sys.executable, "-m", "benchmarks.wikiwho_peer"]
WIKIWHO_RS = [path, "--quiet"] if (path := shutil.which("wikiwho-cli")) else None

_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    megabytes: int
    """The most memory that it and its children held at once, Neo4j's apart."""
    unmapped_megabytes: int
    """The same without mapped files, which the system can page out."""


def output_of(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True
    ).stdout


def measured(*command: object) -> Run:
    ended, peaks, started = Event(), [(0, 0)], time.perf_counter()
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )

    def watch() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                held = [each.memory_info() for each in family if each.name() != "java"]
                resident = sum(each.rss for each in held)
                peaks.append((resident, resident - sum(getattr(e, "shared", 0) for e in held)))

    Thread(target=watch, daemon=True).start()
    _, errors = process.communicate()
    seconds = time.perf_counter() - started
    ended.set()
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed: {errors.decode()}")
    return Run(seconds, *(max(column) >> 20 for column in zip(*peaks, strict=True)))


def median_run(repeats: int, *command: object) -> Run:
    return sorted(measured(*command) for _ in range(repeats))[repeats // 2]


@contextmanager
def running(home: Path) -> Iterator[None]:
    """A managed server that is up for the block alone."""
    os.environ.pop("NEO4J_URI", None)  # or the block would load and empty the user's own graph
    server.start(Home.at(home))
    try:
        yield
    finally:
        server.stop(Home.at(home))
