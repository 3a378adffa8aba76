"""GraphQL's executor, with a deadline and a fast path for long lists of plain values."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from graphql import GraphQLError, GraphQLList, GraphQLNonNull, get_named_type, is_leaf_type
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext


class Executor(StrawberryGraphQLCoreExecutionContext):
    def execute_fields(self, *arguments: Any, **named: Any) -> Any:
        self.context_value.check_time()
        return super().execute_fields(*arguments, **named)

    def complete_list_value(
        self, kind: Any, fields: Any, info: Any, path: Any, result: Any, position: Any
    ) -> Any:
        if is_leaf_type(get_named_type(kind)):
            # On any fault, the usual way finds the item and reports it.
            with suppress(GraphQLError, TypeError, ValueError):
                return _serializer(kind)(result)
        return super().complete_list_value(kind, fields, info, path, result, position)


@cache
def _serializer(kind: Any) -> Callable[[Any], Any]:
    """For values that are not null."""
    if not isinstance(kind, GraphQLList):
        serialize: Callable[[Any], Any] = kind.coerce_output_value
        return serialize
    required = isinstance(kind.of_type, GraphQLNonNull)
    item = _serializer(kind.of_type.of_type if required else kind.of_type)

    def serialize_all(values: Any) -> list[Any]:
        if not isinstance(values, list | tuple) or (required and None in values):
            raise TypeError
        return [None if value is None else item(value) for value in values]

    return serialize_all
