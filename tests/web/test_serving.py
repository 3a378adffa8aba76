"""The server under bad input, slow work, writes and the loss of its database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest
from tenacity import Retrying, stop_after_delay, wait_fixed

from api.graphql.budget import Budget
from graphmodel.database import server
from graphmodel.database.home import Home
from tests.histories import A, B, history
from tests.snapshots import load
from tests.web.serving import outcome, post, serving

TEXT = "{ revision(id: 102) { text } }"
PATH = '{ page(title: "Marsh") { evolution { stress } } }'


@pytest.fixture
def held_up(monkeypatch):
    """Scaling, made to last until the test lets it go."""
    started, released = Semaphore(0), Event()

    def scale(*_):
        started.release()
        released.wait(60)
        return {}

    monkeypatch.setattr("queries.evolution.paths.evolutions_of", scale)
    yield started, released
    released.set()


def test_a_malformed_request_gets_a_coded_error(demo, caplog):
    def sent(body):
        headers = {"content-type": "application/json"}
        return outcome(client.post("graphql", content=body, headers=headers))

    with serving(demo) as client:
        for body in (
            b"",
            b"\xff",
            b'[{"query": "{ me }"}]',
            b'{"query": 1}',
            b'{"query": "{ me }", "variables": [1]}',
            b'{"query": "{ me }", "variables": {"a": %b%b}}' % (b"[" * 500, b"]" * 500),
        ):
            assert sent(body) == (400, "BAD_INPUT"), body
        assert sent(iter([b" " * 60_000] * 2)) == (413, "LIMIT_EXCEEDED")
        for query in ("", "{", "{ nothing }", "{ me } { me }", "subscription { me }"):
            assert outcome(post(client, query)) == (200, "BAD_QUERY"), query
    assert caplog.text == ""


def test_slow_work_holds_up_no_quick_request(demo, held_up):
    started, released = held_up
    with serving(demo) as client, ThreadPoolExecutor(12) as threads:
        slow = [threads.submit(post, client, PATH) for _ in range(12)]
        assert started.acquire(timeout=30)

        assert outcome(post(client, TEXT)) == (200, None)

        assert not any(each.done() for each in slow)
        released.set()
        assert {outcome(each.result()) for each in slow} == {(200, None)}


def test_a_request_is_answered_at_its_deadline_even_if_its_work_goes_on(demo, held_up):
    with serving(demo, budget=Budget(seconds=0.2)) as client:
        assert outcome(post(client, PATH)) == (200, "LIMIT_EXCEEDED")


def test_a_kept_reply_does_not_outlive_any_write(graph):
    def text():
        return post(client, TEXT).json()["data"]["revision"]["text"]

    load(graph, history(("Ada", A), ("Ben", B), ("Ada", A)))
    with serving(graph) as client:
        assert text() == B
        before = graph.round_trips
        assert (text(), graph.round_trips) == (B, before)

        load(graph, history(("Ada", A), ("Ben", None), ("Ada", A)))
        assert text() is None

        for number in range(30):
            graph.write("MATCH (wiki:Wiki) SET wiki.name = $name", name=str(number))
            assert post(client, "{ wiki { name } }").json()["data"]["wiki"]["name"] == str(number)


def test_without_neo4j_requests_fail_clearly_until_it_is_back(graph):
    def state():
        probes = (client.get(path, headers={"host": "any.example"}) for path in ("health", "ready"))
        return [probe.json()["status"] for probe in probes], outcome(post(client, TEXT))

    load(graph, history(("Ada", A), ("Ben", B)))
    with serving(graph, warm=True) as client:
        for attempt in Retrying(stop=stop_after_delay(120), wait=wait_fixed(0.1)):
            with attempt:
                client.get("ready").raise_for_status()
        assert state() == (["alive", "ready"], (200, None))

        with server.stopped(Home.at(graph.home)):
            assert state() == (["alive", "database_unavailable"], (503, "DATABASE_UNAVAILABLE"))
            assert "bolt" not in post(client, TEXT).text
        server.start(Home.at(graph.home))

        assert state() == (["alive", "ready"], (200, None))
