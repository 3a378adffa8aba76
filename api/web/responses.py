"""Replies as HTTP responses."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

import orjson
from graphql import GraphQLError
from starlette.responses import Response

from api.graphql.errors import Reply, refusal
from graphmodel.errors import PhrasegraphError

_STATUS_OF_REFUSAL = {
    "UNAUTHENTICATED": HTTPStatus.UNAUTHORIZED,
    "FORBIDDEN": HTTPStatus.FORBIDDEN,
    "BUSY": HTTPStatus.SERVICE_UNAVAILABLE,
    "DATABASE_UNAVAILABLE": HTTPStatus.SERVICE_UNAVAILABLE,
}


@dataclass(frozen=True, slots=True)
class Answer:
    body: bytes
    codes: frozenset[str]
    """Of its errors."""

    @classmethod
    def of(cls, reply: Reply) -> Self:
        codes = frozenset(error["extensions"]["code"] for error in reply.get("errors", ()))
        return cls(orjson.dumps(reply), codes)

    def response(self, status: HTTPStatus = HTTPStatus.OK) -> Response:
        if "DATABASE_UNAVAILABLE" in self.codes:
            status = HTTPStatus.SERVICE_UNAVAILABLE
        headers = {"cache-control": "no-store"}
        if status is HTTPStatus.UNAUTHORIZED:
            headers["www-authenticate"] = "Bearer"
        return Response(self.body, status, headers, "application/json")


def refused(error: GraphQLError | PhrasegraphError, status: HTTPStatus | None = None) -> Response:
    """A fault of the query itself has status 200, as GraphQL's clients expect."""
    answer = Answer.of(refusal(error))
    [code] = answer.codes
    return answer.response(status or _STATUS_OF_REFUSAL.get(code, HTTPStatus.OK))
