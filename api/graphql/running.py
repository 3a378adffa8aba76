"""Check one request against the limits, and run it. The server and the command line share this."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

from graphql import GraphQLError, OperationType, get_operation_ast

from api.graphql.budget import Budget
from api.graphql.context import Context
from api.graphql.errors import Reply, coded, refusal
from api.graphql.limits import cost_of, parsed
from api.graphql.schema import schema
from graphmodel.errors import LimitError

_MOST_ERRORS = 20


@dataclass(frozen=True)
class Operation:
    """A request that is within the limits."""

    query: str
    variables: dict[str, Any]
    name: str | None
    cost: int
    writes: bool
    deadline: float


def admit(query: str, variables: dict[str, Any], name: str | None, budget: Budget) -> Operation:
    """Raises `GraphQLError` or `LimitError`."""
    document = parsed(query)
    operation = get_operation_ast(document, name)
    if operation is None:
        raise GraphQLError("Send one operation, or give the name of one as `operationName`.")
    try:
        cost = cost_of(document, operation, variables)
    except RecursionError:
        raise GraphQLError("The query's fragments spread each other in a circle.") from None
    if cost > budget.cost:
        raise LimitError(
            f"The query costs {cost:,}, and the limit is {budget.cost:,}. "
            "Lower `first`, or ask for fewer fields."
        )
    writes = operation.operation is OperationType.MUTATION
    return Operation(query, variables, name, cost, writes, time.monotonic() + budget.seconds)


def run(operation: Operation, context: Context) -> Reply:
    """The standard reply: `data`, and `errors` if there are any."""
    context.deadline = operation.deadline
    result = asyncio.run(
        schema.execute(operation.query, operation.variables, context, None, operation.name)
    )
    reply: Reply = {"data": result.data}
    if result.errors:
        reply["errors"] = [coded(error) for error in result.errors[:_MOST_ERRORS]]
    return reply


def run_query(
    context: Context,
    query: str,
    variables: dict[str, Any] | None = None,
    budget: Budget | None = None,
) -> Reply:
    try:
        return run(admit(query, variables or {}, None, budget or Budget()), context)
    except (GraphQLError, LimitError) as error:
        return refusal(error)
