"""Refuse a query that asks too much, before any of it is run.

A field costs 1, or what `declaring.costs` says, for each item that it may be asked of.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import graphql
from graphql import DocumentNode, FieldNode, GraphQLField, SelectionSetNode

from api.graphql.schema import schema
from graphmodel.errors import LimitError
from queries.listing import MOST_ITEMS

MOST_CHARACTERS = 20_000
MOST_TOKENS = 2_000
MOST_FIELDS = 500
MOST_DEPTH = 15
MOST_ALIASES = 30
_USUAL_LENGTH = 10  # of a list that takes no `first`
_LENGTHS = {"nodes": 1, "edges": 1, "points": 1_000}
"""A window's items are counted by its `first`. A path has a point for each edit of its page."""


def parsed(query: str) -> DocumentNode:
    if len(query) > MOST_CHARACTERS:
        raise LimitError(f"The query has over {MOST_CHARACTERS:,} characters. Send a shorter one.")
    return _parsed(query)


@lru_cache(maxsize=128)
def _parsed(query: str) -> DocumentNode:
    try:
        return graphql.parse(query, max_tokens=MOST_TOKENS)
    except graphql.GraphQLSyntaxError as error:
        if "nested too deeply" in error.message:
            raise _too_deep() from None
        if f"{MOST_TOKENS} tokens" not in error.message:
            raise
        raise LimitError(f"The query has over {MOST_TOKENS:,} tokens. Split it up.") from None


def cost_of(
    document: DocumentNode, operation: graphql.OperationDefinitionNode, variables: dict[str, Any]
) -> int:
    """Raises if it has too many levels, fields or aliases. Validation finds all else."""
    fragments = {
        definition.name.value: definition
        for definition in document.definitions
        if isinstance(definition, graphql.FragmentDefinitionNode)
    }
    defaults = {
        definition.variable.name.value: graphql.value_from_ast_untyped(definition.default_value)
        for definition in operation.variable_definitions or ()
        if definition.default_value
    }
    root = schema._schema.get_root_type(operation.operation)
    return _Walk(fragments, defaults | variables).cost(operation.selection_set, root, 1)


@dataclass
class _Walk:
    fragments: dict[str, graphql.FragmentDefinitionNode]
    variables: dict[str, Any]
    selections: int = 0
    aliases: int = 0

    def cost(self, selections: SelectionSetNode | None, owner: Any, depth: int) -> int:
        """The schema has no unions or interfaces, so a fragment is of its owner's type."""
        total = 0
        for node in selections.selections if selections else ():
            # This also ends fragments that spread each other in a circle, or exponentially.
            self.selections += 1
            if self.selections > MOST_FIELDS:
                raise LimitError(f"The query has over {MOST_FIELDS} fields. Split it up.")
            if isinstance(node, FieldNode):
                total += self._field_cost(node, owner, depth)
            elif isinstance(node, graphql.InlineFragmentNode):
                total += self.cost(node.selection_set, owner, depth)
            elif isinstance(node, graphql.FragmentSpreadNode) and node.name.value in self.fragments:
                total += self.cost(self.fragments[node.name.value].selection_set, owner, depth)
        return total

    def _field_cost(self, node: FieldNode, owner: Any, depth: int) -> int:
        self.aliases += node.alias is not None
        if self.aliases > MOST_ALIASES:
            raise LimitError(f"The query has over {MOST_ALIASES} aliases. Split it up.")
        field = getattr(owner, "fields", {}).get(node.name.value)
        if field is None:
            # Introspection, which is deep by nature and which validation bounds; or a mistake.
            return 1 + self.cost(node.selection_set, None, depth)
        if depth > MOST_DEPTH:
            raise _too_deep()
        inner = self.cost(node.selection_set, graphql.get_named_type(field.type), depth + 1)
        return _declared_cost(field) + self._items(node, field) * inner

    def _items(self, node: FieldNode, field: GraphQLField) -> int:
        if "first" in field.args:
            given = (each.value for each in node.arguments or () if each.name.value == "first")
            first = next((graphql.value_from_ast_untyped(v, self.variables) for v in given), None)
            if not isinstance(first, int | float):
                first = _default_of(field.args["first"])
            # The field itself refuses a number out of range, with a better message.
            return int(first) if 1 <= first <= MOST_ITEMS else 1
        is_list = graphql.is_list_type(graphql.get_nullable_type(field.type))
        return _LENGTHS.get(node.name.value, _USUAL_LENGTH) if is_list else 1


def _default_of(argument: graphql.GraphQLArgument) -> int:
    default = argument.extensions["strawberry-definition"].default
    return default if isinstance(default, int) else _USUAL_LENGTH


def _declared_cost(field: GraphQLField) -> int:
    resolver = field.extensions["strawberry-definition"].base_resolver
    return getattr(resolver and resolver.wrapped_func, "cost", 1)


def _too_deep() -> LimitError:
    return LimitError(f"The query is nested over {MOST_DEPTH} levels deep. Split it up.")
