"""GraphQL over HTTP."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import orjson
from graphql import GraphQLError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from api.graphql.budget import Budget
from api.graphql.running import admit
from api.web.access import Access
from api.web.answering import Answerer
from api.web.responses import refused
from graphmodel.errors import InputError, LimitError, PhrasegraphError

MOST_BYTES = 100_000
_SHAPE = 'Send one JSON object, as {"query": "…", "variables": {…}}.'


class _HttpError(Exception):
    def __init__(self, status: HTTPStatus, error: PhrasegraphError) -> None:
        self.response = refused(error, status)


@dataclass(frozen=True)
class Endpoint:
    answerer: Answerer
    access: Access
    budget: Budget

    async def respond(self, request: Request) -> Response:
        try:
            peer = request.client.host if request.client else ""
            client = self.access.client(request.headers, peer)
            operation = admit(*await _parts_of(request), self.budget)
            if operation.writes and request.method != "POST":
                return refused(InputError("POST a mutation."), HTTPStatus.METHOD_NOT_ALLOWED)
            return (await self.answerer.answer(operation, client)).response()
        except _HttpError as error:
            return error.response
        except (GraphQLError, PhrasegraphError) as error:
            return refused(error)


async def _parts_of(request: Request) -> tuple[str, dict[str, Any], str | None]:
    """The query, its variables and the operation's name."""
    try:
        if request.method == "POST":
            given = orjson.loads(await _body_of(request))
        else:
            given = dict(request.query_params)
            given["variables"] = orjson.loads(given.get("variables") or "null")
        # What is nested too deeply to write again is refused here.
        orjson.dumps(given)
    except (orjson.JSONDecodeError, orjson.JSONEncodeError, ClientDisconnect):
        given = None
    if isinstance(given, dict):
        match given.get("query"), given.get("variables"), given.get("operationName"):
            case str(query), dict() | None as variables, str() | None as name:
                return query, variables or {}, name or None
    raise _HttpError(HTTPStatus.BAD_REQUEST, InputError(_SHAPE))


async def _body_of(request: Request) -> bytearray:
    # A form on another site can send any other type without asking first.
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        error = InputError("Send the request as `Content-Type: application/json`.")
        raise _HttpError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, error)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            excess = LimitError(f"The request has over {MOST_BYTES:,} bytes. Send a smaller one.")
            raise _HttpError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, excess)
    return body
