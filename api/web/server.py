"""Serve a graph over HTTP."""

import getpass
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route
from strawberry.asgi import GraphQL

from api.graphql.context import Context
from api.graphql.schema import schema
from graphmodel.database.connection import Graph


def serve(graph: Graph, port: int) -> None:
    class Endpoint(GraphQL[Context, None]):
        async def get_context(self, *_: Any, **__: Any) -> Context:
            return Context(graph, getpass.getuser())

    uvicorn.run(Starlette(routes=[Route("/graphql", Endpoint(schema))]), port=port)
