"""Kill loads at random moments: python -m benchmarks.faults [--kills N] [--small-disk DIR]

Each round loads a generated wiki into an empty graph (in bulk, every other time) and then updates
it. Every load is killed a few times, through the loader, its reader or Neo4j, and run again. All
the while a client asks for pages. Every answer must be that of a whole page, and every finished
graph that of a calm load.
"""

import argparse
import errno
import logging
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

import psutil

from benchmarks.programs import PHRASEGRAPH
from graphmodel.database import server
from graphmodel.database.backup import backup, restore
from graphmodel.database.connection import Graph, connect
from graphmodel.database.home import Home
from graphmodel.history.contributors import contributor
from graphmodel.history.site import Site
from loaders.demo.export import ExportPage, ExportRevision, write_dump
from tests.asking import reply
from tests.snapshots import differences, snapshot

PAGES = 500
WATCHED = range(1, PAGES, 23)
KILLS_A_LOAD = 8
VICTIMS = ("loader", "loader", "reader", "Neo4j")
LARGEST_DISK = 2 << 30

_QUESTION = """query ($id: Long!) { page(id: $id) {
  attribution { text origins authors { words } } timeline { ids readable } } }"""

_SHAPES = """
MATCH (page:Page)
RETURN collect([page.id, page.version, page.revision_count,
  COUNT { (page)-[:OF|CURRENT|AUTHORED|IN_CATEGORY|STORED_IN|RECORDED_IN|RESUMES_FROM]-() },
  COUNT { (page)<-[:OF]-()-[:FOLLOWS|WROTE|REVERTED|INTRODUCED|REMOVED]-() }]) AS shapes
"""


def write_wikis(folder: Path, rng: random.Random) -> tuple[Path, Path]:
    """A dump, and a later one in which pages have grown, moved, come, gone or had text hidden."""
    ids = iter(range(1, 10**6))

    def edited(revisions: list[ExportRevision], count: int) -> list[ExportRevision]:
        revisions = list(revisions)
        words = str(revisions[-1].text).split() if revisions else []
        for _ in range(count):
            at, user, number = rng.randint(0, len(words)), rng.randint(1, 40), next(ids)
            words[at : at + rng.randint(0, 6)] = (f"w{rng.randrange(5000)}" for _ in range(8))
            author = contributor(f"User {user}", user)
            revisions.append(ExportRevision(number, 10**9 + number * 60, author, " ".join(words)))
        return revisions

    old = [
        ExportPage(f"Page {page}", page, edited([], 300 if page == 1 else 2))
        for page in range(1, PAGES)
    ]
    for title, text in (("Alias", "#REDIRECT [[Page 1]]"), ("Category:Fen", "[[Category:Land]]")):
        old.append(ExportPage(title, len(old) + 1, [edited([], 1)[0]._replace(text=text)]))
    new = [ExportPage("New page", len(old) + 1, edited([], 5))]
    for title, page, revisions in old:
        change = rng.choice(("none", "grow", "grow", "move", "hide", "delete"))
        if change == "hide":
            revisions = [revisions[0]._replace(text=None), *revisions[1:]]
        if change != "delete":
            added = 2 if change in ("grow", "move") else 0
            title = f"Moved {page}" if change == "move" else title
            new.append(ExportPage(title, page, edited(list(revisions), added)))
    site = Site("Faults", "faultwiki")
    return write_dump(folder / "old.xml", site, old), write_dump(folder / "new.xml", site, new)


@dataclass
class Calm:
    """A dump, and what comes of loading it undisturbed."""

    dump: Path
    seconds: float
    graph: Counter[Any]


class Trial:
    def __init__(self, home: Home, graph: Graph, rng: random.Random) -> None:
        self.home, self.graph, self.rng = home, graph, rng
        self.tally, self.faults = Counter[str](), list[str]()
        self.bulk = False
        self._whole: set[str] = set()

    def start(self, dump: Path) -> "psutil.Popen":
        line = [*PHRASEGRAPH, "load", "--complete", str(dump), "--home", str(self.home.path)]
        line.append("--bulk" if self.bulk else "--no-bulk")
        return psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)

    def empty(self) -> None:
        self.graph.write("MATCH (node) DETACH DELETE node")

    def calm_load(self, dump: Path) -> Calm:
        self.empty()
        started = time.monotonic()
        self._finish(dump)
        seconds = time.monotonic() - started
        self._whole |= self._shapes().union(*map(self._answers, WATCHED))
        return Calm(dump, seconds, snapshot(self.graph))

    def kill_a_load(self, calm: Calm) -> bool:
        """False if the load succeeded all the same."""
        victim, load = self.rng.choice(VICTIMS), self.start(calm.dump)
        started = time.monotonic()
        # The reader is soon done, so it is struck sooner.
        with suppress(psutil.TimeoutExpired):
            load.wait(self.rng.uniform(0, calm.seconds * (0.1 if victim == "reader" else 0.8)))
        if load.poll() is None:
            with suppress(psutil.NoSuchProcess):
                process = self._process(victim, load)
                (process or load).kill()
                self.tally[f"kills of {victim if process else 'loader'}"] += 1
        else:
            calm.seconds = (calm.seconds + time.monotonic() - started) / 2
        self._check_ending(load)
        server.start(self.home)
        self._check_pages(f"after a kill of {victim}")
        return bool(load.returncode)

    def fill_the_disk(self, calm: Calm) -> None:
        ballast = self.home.path / "ballast"
        with ballast.open("wb", buffering=0) as file:
            try:
                while True:
                    file.write(bytes(1 << 20))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
            file.truncate(max(file.tell() - (1 << 20), 0))
        load = self.start(calm.dump)
        print("With the disk full:", self._check_ending(load))
        self.tally["full disks"] += load.returncode != 0
        ballast.unlink()

    def resume(self, calm: Calm) -> None:
        self._finish(calm.dump)
        self._compare(calm)

    def back_up_and_restore(self, calm: Calm) -> None:
        backup(self.home, file := calm.dump.with_suffix(".backup"))
        self.empty()
        restore(self.home, file, replace=True)
        self._compare(calm)

    @contextmanager
    def watched(self) -> Iterator[None]:
        def watch() -> None:
            while not ended.wait(0.2):
                answers = self._answers(pages.choice(WATCHED))
                self.tally["answers checked"] += bool(answers)
                self.faults += (f"half a page: {each:.200}" for each in answers - self._whole)

        ended, pages = Event(), random.Random(0)
        (watcher := Thread(target=watch)).start()
        try:
            yield
        finally:
            ended.set()
            watcher.join()

    def _compare(self, calm: Calm) -> None:
        self.faults += differences(snapshot(self.graph), calm.graph)
        self.tally["graphs compared"] += 1

    def _process(self, victim: str, load: psutil.Process) -> psutil.Process | None:
        """None if it is not running just now."""
        if victim == "Neo4j":
            running = server.status(self.home)
            return psutil.Process(running.pid) if running else None
        if victim == "reader":
            for child in load.children():
                with suppress(psutil.NoSuchProcess):
                    if "loaders.dumps.child" in child.cmdline():
                        return child
            return None
        return load

    def _finish(self, dump: Path) -> None:
        load = self.start(dump)
        if (message := self._check_ending(load)) and load.returncode:
            raise SystemExit(f"An undisturbed load failed. {message}")

    def _check_ending(self, load: "psutil.Popen") -> str:
        message: str = load.communicate()[1].strip()
        if "Traceback" in message:
            self.faults.append(message)
        return message

    def _check_pages(self, when: str) -> None:
        self.faults += (f"half a page {when}: {each}" for each in self._shapes() - self._whole)

    def _shapes(self) -> set[str]:
        return set(map(str, self.graph.read(_SHAPES)[0]["shapes"]))

    def _answers(self, page: int) -> set[str]:
        """Each field of a page; nothing if it is absent or Neo4j is down."""
        answer = reply(self.graph, _QUESTION, id=page)
        for error in answer.get("errors", ()):
            self.tally[f"refusals: {error['extensions']['code']}"] += 1
        fields = (answer["data"] or {}).get("page") or {}
        return {f"{page} {name} {value}" for name, value in fields.items() if value is not None}


def run(trial: Trial, dumps: tuple[Path, Path], kills: int, fill_disk: bool) -> None:
    old, new = map(trial.calm_load, dumps)
    old.seconds = new.seconds = new.seconds / 2  # Neo4j is still warming up.
    with trial.watched():
        while sum(n for name, n in trial.tally.copy().items() if name.startswith("kills")) < kills:
            trial.empty()
            for calm in (old, new):
                for _ in range(KILLS_A_LOAD):
                    if not trial.kill_a_load(calm):
                        break
                trial.resume(calm)
                print(dict(trial.tally), f"{len(trial.faults)} faults so far", flush=True)
            trial.bulk = not trial.bulk
    if fill_disk:
        trial.empty()
        trial.resume(old)
        with trial.watched():
            trial.fill_the_disk(new)
            trial.resume(new)
    trial.back_up_and_restore(new)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--small-disk", type=Path, help="a file system of its own, to be filled")
    options = parser.parse_args()
    if options.small_disk and shutil.disk_usage(options.small_disk).total > LARGEST_DISK:
        parser.error(f"--small-disk must be a file system of {LARGEST_DISK >> 30} GiB or less")
    logging.disable()  # The client would log every question asked while Neo4j is down.
    rng = random.Random(options.seed)
    with TemporaryDirectory() as dumps, TemporaryDirectory(dir=options.small_disk) as folder:
        home = Home.at(Path(folder))
        try:
            with connect(home.path) as graph:
                if graph.home is None:
                    parser.error("this empties the graph, so unset NEO4J_URI")
                trial = Trial(home, graph, rng)
                run(trial, write_wikis(Path(dumps), rng), options.kills, bool(options.small_disk))
        finally:
            server.stop(home)
    for name, count in sorted(trial.tally.items()):
        print(f"{name:<32}{count:>7,}")
    print(*trial.faults[:20], f"{len(trial.faults)} faults", sep="\n")
    sys.exit(bool(trial.faults))


if __name__ == "__main__":
    main()
