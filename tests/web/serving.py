"""A real server on a free port of loopback, in a thread."""

from contextlib import contextmanager
from threading import Thread

import httpx
import pytest

from api.web.server import listen, server_of, url_of
from api.web.settings import Settings


@contextmanager
def serving(graph, warm=False, **settings):
    """Yields an HTTP client of the server."""
    listener, server = listen("127.0.0.1", 0), server_of(graph, Settings(**settings))
    thread = Thread(target=server.run, args=([listener],))
    with (
        pytest.MonkeyPatch.context() as patch,
        httpx.Client(base_url=url_of(listener), trust_env=False, timeout=60) as client,
    ):
        if not warm:
            patch.setattr("api.web.app.warm_up", lambda *_: None)
        thread.start()
        try:
            yield client
        finally:
            server.should_exit = True
            thread.join()


def post(client, query, headers=None, **variables):
    return client.post("graphql", json={"query": query, "variables": variables}, headers=headers)


def outcome(response):
    """The status, and the code of the first error."""
    errors = response.json().get("errors")
    return response.status_code, errors[0]["extensions"]["code"] if errors else None
