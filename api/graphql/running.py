"""Run one query with no web server."""

import asyncio
from typing import Any

from api.graphql.context import Context
from api.graphql.schema import schema


def run_query(
    context: Context, query: str, variables: dict[str, Any] | None = None
) -> dict[str, Any]:
    """The standard reply: `data`, and `errors` if there are any."""
    result = asyncio.run(schema.execute(query, variables, context_value=context))
    reply: dict[str, Any] = {"data": result.data}
    if result.errors:
        reply["errors"] = [error.formatted for error in result.errors]
    return reply
