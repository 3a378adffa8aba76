"""Every error has a stable code, and only those meant for the user keep their message."""

import logging
from collections.abc import Iterator

from graphql import GraphQLError
from strawberry.extensions import SchemaExtension

from graphmodel.errors import DatabaseError, PhrasegraphError

_log = logging.getLogger(__name__)


class CodedErrors(SchemaExtension):
    def on_operation(self) -> Iterator[None]:
        yield
        context = self.execution_context
        for error in (
            (context.result and context.result.errors) or context.pre_execution_errors or ()
        ):
            _code(error)


def _code(error: GraphQLError) -> None:
    cause: Exception | None = error
    while isinstance(cause, GraphQLError):
        cause = cause.original_error
    if isinstance(cause, DatabaseError):
        # Its message names the database's address.
        _log.error("%s", cause)
        code, error.message = cause.code, "The database is unavailable. Try again shortly."
    elif isinstance(cause, PhrasegraphError):
        code = cause.code
    elif error.path is None:
        code = "BAD_QUERY"
    else:
        _log.error("The field %s failed.", error.path, exc_info=cause or error)
        code, error.message = "INTERNAL", "The server failed. Its log has the cause."
    error.extensions = {"code": code}
