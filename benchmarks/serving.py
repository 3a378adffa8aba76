"""The server against its targets: python -m benchmarks.serving --home DIR [--title TITLE]

The requests are the dashboard's own, about pages and authors drawn evenly from the whole wiki.
With --title they are about that one page, and its view is also timed in Chromium.
"""

import argparse
import asyncio
import re
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any
from urllib.parse import quote

import httpx
import numpy as np
import orjson
import psutil
from playwright.sync_api import sync_playwright
from tenacity import retry, stop_after_delay, wait_fixed

from api.web.dashboard import operations
from benchmarks.programs import PHRASEGRAPH

OF_A_PAGE = ("Page", "Text", "Trust", "WordScores", "Ratings", "WordHistory", "Diff")
OF_THE_WIKI = ("Session", "Experts", "Pages", "Authors", "Author", "AuthorScores", "PageList")
SLOW = ("Forecast", "Evolution", "HistoryFlow")
CLIENTS = 32
SUBJECTS = """query($search: String) {
  pages(filter: {namespaces: [0], redirects: false, search: $search}, orderBy: WORDS, first: 1000) {
    nodes { title words current { id } }
  }
  authors(first: 1000) { nodes { name } }
}"""
VARIABLE = re.compile(r"\$(\w+):")


@dataclass
class Workload:
    subjects: dict[str, Any]
    names: tuple[str, ...]
    seeds: Iterator[int] = field(default_factory=count)

    def requests(self) -> Iterator[tuple[str, bytes]]:
        """Each call gives other ones."""
        random, queries = Random(next(self.seeds)), operations()
        pages = [page for page in self.subjects["pages"]["nodes"] if page["words"]]
        while True:
            name, page = random.choice(self.names), random.choice(pages)
            author = random.choice(self.subjects["authors"]["nodes"])["name"]
            values = {
                "title": page["title"],
                "keywords": page["title"],
                "revision": page["current"]["id"],
                "index": random.randrange(page["words"]),
                "name": author,
                "search": author[:2],
                "list": random.choice(("BEST", "WEAKEST", "STALE", "UNREVIEWED", "CONTESTED")),
            }
            variables = {
                key: values[key] for key in VARIABLE.findall(queries[name]) & values.keys()
            }
            yield name, orjson.dumps({"query": queries[name], "variables": variables})


@contextmanager
def served(home: str, *options: str) -> Iterator[tuple[httpx.URL, psutil.Process]]:
    command = [*PHRASEGRAPH, "serve", "--port", "0", "--home", home, *options]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = httpx.URL(next(w for line in process.stderr for w in line.split() if "://" in w))
            await_ready(url)
            yield url, process
        finally:
            process.terminate()


@retry(stop=stop_after_delay(300), wait=wait_fixed(0.5))
def await_ready(url: httpx.URL) -> None:
    httpx.get(url.join("ready"), trust_env=False).raise_for_status()


async def client(
    url: httpx.URL, requests: Iterator[tuple[str, bytes]], seconds: float
) -> list[tuple[str, float, bool]]:
    """Each request's name, milliseconds and failure. httpx would use more CPU than the server."""
    reader, writer = await asyncio.open_connection(url.host, url.port)
    head = b"POST /graphql HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    results, end = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        name, body = next(requests)
        writer.write(b"%bContent-Length: %d\r\n\r\n%b" % (head, len(body), body))
        headers = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))
        results.append((name, 1000 * (time.perf_counter() - start), b'"errors":' in reply))
    writer.close()
    return results


def one_client(url: httpx.URL, requests: Iterator[tuple[str, bytes]], seconds: float) -> None:
    times = defaultdict(list)
    for name, milliseconds, failed in asyncio.run(client(url, requests, seconds)):
        times["failed" if failed else name].append(milliseconds)
    everything = [time for each in times.values() for time in each]
    for name, each in [*sorted(times.items()), ("all", everything)]:
        median, tail = np.percentile(each, [50, 95])
        print(f"  {name:14}{len(each):6} requests  median {median:7.1f} ms  95% {tail:7.1f} ms")


def many_clients(url: httpx.URL, server: psutil.Process, work: Workload, seconds: float) -> None:
    async def crowd() -> list[list[tuple[str, float, bool]]]:
        clients = (client(url, work.requests(), seconds) for _ in range(CLIENTS))
        return await asyncio.gather(*clients)

    before = sum(server.cpu_times()[:2])
    results = [result for each in asyncio.run(crowd()) for result in each]
    cpu = 1000 * (sum(server.cpu_times()[:2]) - before) / len(results)
    print(
        f"  {CLIENTS} clients: {len(results) / seconds:.0f} requests a second (target: 500), "
        f"{sum(failed for *_, failed in results)} errors, {cpu:.2f} ms of the server's CPU each"
    )


def beside_slow_work(url: httpx.URL, work: Workload, seconds: float) -> None:
    async def both() -> list[tuple[str, float, bool]]:
        quick = client(url, Workload(work.subjects, ("Session",)).requests(), seconds)
        slow = client(url, Workload(work.subjects, SLOW).requests(), seconds)
        return (await asyncio.gather(quick, slow))[0]

    median, tail, worst = np.percentile([time for _, time, _ in asyncio.run(both())], [50, 95, 100])
    print(f"  A quick query meanwhile: median {median:.1f}, 95% {tail:.1f}, worst {worst:.0f} ms")


def page_view(url: httpx.URL, title: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = []
        for _ in range(5):
            with browser.new_page() as page:
                page.goto(f"{url}#/page/{quote(title)}", wait_until="commit")
                page.wait_for_function("() => document.querySelector('article [data-word]')")
                painted = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
                times.append(page.evaluate(f"{painted}.then(() => performance.now())"))
    print(f"  The page view in a new browser: median {np.median(times):.0f} ms (target: 1,500)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", required=True)
    parser.add_argument("--title")
    parser.add_argument("--seconds", type=float, default=60)
    given = parser.parse_args()
    with served(given.home, "--cache", "0") as (url, server):
        request = {"query": SUBJECTS, "variables": {"search": given.title}}
        subjects = httpx.post(url.join("graphql"), json=request, trust_env=False).json()["data"]
        work = Workload(subjects, OF_A_PAGE if given.title else OF_A_PAGE + OF_THE_WIKI)
        # Java compiles what it has run often.
        asyncio.run(client(url, work.requests(), given.seconds / 2))
        print("With no cache, one client (target: 25 ms at 95%)")
        one_client(url, work.requests(), given.seconds / 2)
        print("Slow queries")
        one_client(url, Workload(subjects, SLOW).requests(), given.seconds / 4)
        beside_slow_work(url, work, given.seconds / 4)
        if given.title:
            page_view(url, given.title)
            return
        print("With no cache")
        many_clients(url, server, work, given.seconds)
    with served(given.home) as (url, server):
        for heading in ("With the cache, empty at first", "And as that run left it"):
            print(heading)
            many_clients(url, server, work, given.seconds)
        one_client(url, work.requests(), given.seconds / 2)


if __name__ == "__main__":
    main()
