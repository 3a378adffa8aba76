"""`attribute` and `load` beside the two WikiWhos, as whole processes on plain XML.

python -m benchmarks.peers --article XML --small-article XML --wiki XML

A gigabyte of ordinary pages is made by repeating the wiki under new ids. Times are medians,
but a peer runs only once where it takes over a few seconds.
"""

import argparse
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.programs import PHRASEGRAPH, WIKIWHO, WIKIWHO_RS, Run, measured, median_run, running
from graphmodel.database.connection import connect

_GIGABYTE = 10**9
_ID_STEP = 10**7
# The first id after a title or a revision's start, and a parent's: never a contributor's.
_IDS = re.compile(rb"(</ns>\s*<id>|<revision>\s*<id>|<parentid>)(\d+)")


def repeated(wiki: Path, path: Path) -> Path:
    data = wiki.read_bytes()
    start, end = data.index(b"<page>"), data.rindex(b"</mediawiki>")
    pieces = _IDS.split(data[start:end])
    ids = list(map(int, pieces[2::3]))
    with path.open("wb") as file:
        file.write(data[:start])
        for copy in range(-(-_GIGABYTE // len(data))):
            pieces[2::3] = [b"%d" % (number + copy * _ID_STEP) for number in ids]
            file.writelines(pieces)
        file.write(data[end:])
    return path


def loads(dump: Path, home: Path, repeats: int) -> list[Run]:
    """Into a running, empty server: the first run finds it just started, and the rest warm."""
    runs = []
    with running(home), connect(home) as graph:
        for _ in range(1 + repeats):
            runs.append(measured(*PHRASEGRAPH, "load", dump, "--home", home))
            graph.write("MATCH (node) DETACH DELETE node")
    return [runs[0], sorted(runs[1:])[repeats // 2]]


def report(job: str, ours: Run, peer: str, theirs: Run | None) -> None:
    beside = f"{peer} is absent"
    if theirs:
        ratio = theirs.seconds / ours.seconds
        beside = f"{peer} {theirs.seconds:.2f} s, {theirs.megabytes} MB: {ratio:.2f} times as fast"
    print(f"{job:44} {ours.seconds:6.2f} s {ours.megabytes:5} MB | {beside}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("--article", "--small-article", "--wiki"):
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    measured(*PHRASEGRAPH, "attribute", given.small_article)  # compiles the kernels
    with TemporaryDirectory() as folder:
        gigabyte = repeated(given.wiki, Path(folder, "repeated.xml"))
        rust = {}
        for dump in (given.article, gigabyte, given.wiki, given.small_article):
            repeats = 1 if dump in (given.article, gigabyte) else given.repeats
            rust[dump] = median_run(repeats, *WIKIWHO_RS, dump) if WIKIWHO_RS else None
            ours = median_run(given.repeats, *PHRASEGRAPH, "attribute", dump)
            report(f"attribute {dump.name}", ours, "wikiwho_rs", rust[dump])
        peers = {
            given.wiki: ("WikiWho", measured(*WIKIWHO, given.wiki)),
            given.article: ("wikiwho_rs", rust[given.article]),
        }
        for dump, peer in peers.items():
            cold, warm = loads(dump, Path(folder, dump.stem), given.repeats)
            report(f"load {dump.name}, Neo4j just started", cold, *peer)
            report(f"load {dump.name}, Neo4j warm", warm, *peer)


if __name__ == "__main__":
    main()
