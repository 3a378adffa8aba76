"""GraphQL's executor, with a deadline and a fast path for long lists of plain values."""

from contextlib import suppress
from typing import Any

from graphql import (
    GraphQLError,
    GraphQLInt,
    GraphQLList,
    GraphQLNonNull,
    get_named_type,
    is_leaf_type,
)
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
                return _serialized(kind, result)
        return super().complete_list_value(kind, fields, info, path, result, position)


def _serialized(kind: GraphQLList[Any], values: Any) -> list[Any]:
    required = isinstance(kind.of_type, GraphQLNonNull)
    item = kind.of_type.of_type if required else kind.of_type
    if not isinstance(values, list | tuple) or (required and None in values):
        raise TypeError
    if isinstance(item, GraphQLList):
        return [None if value is None else _serialized(item, value) for value in values]
    if item is GraphQLInt and {*map(type, values)} == {int}:
        item.coerce_output_value(min(values))
        item.coerce_output_value(max(values))
        return [*values]
    # Words share a few authors, times and scores, so each is converted once.
    converted = {value: item.coerce_output_value(value) for value in {*values} - {None}}
    return [*map(converted.get, values)]
