"""Serve a graph over HTTP."""

import errno
import socket
import sys
from contextlib import suppress

import uvicorn

from api.web.app import create_app
from api.web.settings import Settings
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError

# A quick request waits this long for each turn while another thread computes. Python's is 5 ms.
_SWITCH_SECONDS = 0.001


def listen(address: str, port: int, *, or_any: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            reason = str(error.strerror).partition(" (")[0]
            raise InputError(
                f"Cannot listen on {address}, port {port}: {reason}. Check --host and --port."
            ) from None
        if or_any:
            return listen(address, 0)
        raise InputError(f"Port {port} is in use. Choose another with --port.") from None
    # Connections inherit this. Without it each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    address, port, *_ = listener.getsockname()
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def server_of(graph: Graph, settings: Settings) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(graph, settings),
        log_level="warning",
        # `Access` must see the proxy's own address.
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5,
        ws="none",
    )
    return uvicorn.Server(config)


def serve(graph: Graph, settings: Settings, listener: socket.socket) -> None:
    graph.timeout = settings.budget.seconds
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(KeyboardInterrupt):
        server_of(graph, settings).run([listener])
