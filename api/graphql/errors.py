"""Every error has a stable code, and only those meant for the user keep their message."""

import logging
from typing import Any

from graphql import GraphQLError

from graphmodel.errors import DatabaseError, PhrasegraphError

_log = logging.getLogger(__name__)

Reply = dict[str, Any]


def coded(error: GraphQLError) -> dict[str, Any]:
    """An entry of a reply's `errors`."""
    cause: Exception | None = error
    while isinstance(cause, GraphQLError):
        cause = cause.original_error
    message = error.message
    if isinstance(cause, DatabaseError):
        # Its message names the database's address.
        _log.error("%s", cause)
        code, message = cause.code, "The database is unavailable. Try again shortly."
    elif isinstance(cause, PhrasegraphError):
        code = cause.code
    elif error.path is None:
        code = "BAD_QUERY"
    else:
        _log.error("The field %s failed.", error.path, exc_info=cause or error)
        code, message = "INTERNAL", "The server failed. Its log has the cause."
    return {**error.formatted, "message": message, "extensions": {"code": code}}


def refusal(error: GraphQLError | PhrasegraphError) -> Reply:
    """The reply to a request that was not run, or not to its end."""
    if isinstance(error, PhrasegraphError):
        error = GraphQLError(str(error), original_error=error)
    return {"data": None, "errors": [coded(error)]}
