"""The time of every field of the GraphQL schema, by queries made from the schema itself."""

import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

from graphql import (
    GraphQLField,
    GraphQLObjectType,
    GraphQLSchema,
    get_named_type,
    is_enum_type,
    is_required_argument,
)

from api.graphql.context import Context
from api.graphql.running import run_query
from api.graphql.schema import schema as product
from graphmodel.database.connection import Graph


def field_queries(schema: GraphQLSchema, values: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Each field, by the shortest way to it; a type's plain values together, as `Type.*`.

    `values` are by `field.argument`, or by argument.
    """
    assert schema.query_type
    reached, waiting = {schema.query_type.name}, [(schema.query_type, "{ %s }")]
    for owner, frame in waiting:
        plain = [name for name, field in owner.fields.items() if _is_plain(field)]
        if plain:
            yield f"{owner.name}.*", frame % " ".join(plain)
        for name, field in owner.fields.items():
            call, result = name + _arguments(name, field, values), get_named_type(field.type)
            has_fields = isinstance(result, GraphQLObjectType)
            if name not in plain:
                yield f"{owner.name}.{name}", frame % (call + " { __typename }" * has_fields)
            if isinstance(result, GraphQLObjectType) and result.name not in reached:
                reached.add(result.name)
                waiting.append((result, frame % f"{call} {{ %s }}"))


def _arguments(field_name: str, field: GraphQLField, values: Mapping[str, object]) -> str:
    given = []
    for name, argument in field.args.items():
        kind = get_named_type(argument.type)
        if f"{field_name}.{name}" in values:
            given.append(f"{name}: {json.dumps(values[f'{field_name}.{name}'])}")
        elif is_required_argument(argument):
            first_choice = is_enum_type(kind) and next(iter(kind.values))
            given.append(f"{name}: {first_choice or json.dumps(values[name])}")
    return f"({', '.join(given)})" if given else ""


def _is_plain(field: GraphQLField) -> bool:
    computed = field.extensions["strawberry-definition"].base_resolver is not None
    return not computed and not isinstance(get_named_type(field.type), GraphQLObjectType)


def field_times(graph: Graph, subjects: dict[str, Any]) -> Iterator[tuple[str, float]]:
    """In milliseconds, each on its second run."""
    title, revision = subjects["title"], subjects["revision"]
    values = subjects | {
        "page.title": title,
        "category.name": subjects["category"] or "",
        "keywords": title.split()[0],
        "id": revision,
        "index": 0,
        **dict.fromkeys(("from", "to", "other"), revision),
    }
    vote = f"mutation {{ ratePage(revision: {revision}, stars: 5) {{ id }} }}"
    for field, query in (*field_queries(product._schema, values), ("Mutation.ratePage", vote)):
        for _ in range(2):
            started = time.perf_counter()
            reply = run_query(Context(graph, "Reader"), query)
        if "errors" in reply:
            print(f"{field}: {reply['errors'][0]['message']}")
        else:
            yield field, 1000 * (time.perf_counter() - started)
