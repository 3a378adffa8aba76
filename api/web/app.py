"""The ASGI application: its routes, and the guards around them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from threading import Event

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from api.web.answering import Answerer
from api.web.dashboard import STATIC, warm_up
from api.web.endpoint import Endpoint
from api.web.guard import Guard
from api.web.settings import Settings
from graphmodel.database.connection import Graph
from graphmodel.errors import PhrasegraphError
from queries.browsing.wiki import read_wiki


def create_app(graph: Graph, settings: Settings) -> ASGIApp:
    endpoint = Endpoint(Answerer(graph, settings.cache_bytes), settings.access, settings.budget)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
        stopping = Event()
        warming = asyncio.create_task(asyncio.to_thread(warm_up, graph, stopping))
        yield {"warming": warming}
        stopping.set()
        await warming

    async def graphql(request: Request) -> Response:
        if request.method != "POST" and "query" not in request.query_params:
            return FileResponse(STATIC / "graphiql.html")
        return await endpoint.respond(request)

    def ready(request: Request) -> Response:
        try:
            read_wiki(graph)
            status = "ready" if request.state.warming.done() else "starting"
        except PhrasegraphError as error:
            status = error.code.lower()
        code = HTTPStatus.OK if status == "ready" else HTTPStatus.SERVICE_UNAVAILABLE
        return JSONResponse({"status": status}, code)

    routes = [
        Route("/graphql", graphql, methods=["GET", "POST"]),
        Route("/health", _health),
        Route("/ready", ready),
        Route("/", _dashboard),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    shared = CORSMiddleware(
        Starlette(routes=routes, lifespan=lifespan),
        allow_origins=settings.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["authorization"],
    )
    return Guard(shared, settings.hosts, settings.origins, settings.access.local)


async def _health(_: Request) -> Response:
    return JSONResponse({"status": "alive"})


async def _dashboard(_: Request) -> Response:
    return FileResponse(STATIC / "index.html")
