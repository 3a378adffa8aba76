"""How types and fields are declared here.

Resolvers return the records of `queries` as they are, and a GraphQL type names the attributes
that it shows. A subject adds fields to any type, as `extend type` does, so that imports
never run in circles.
"""

import inspect
from collections.abc import Callable
from enum import Enum
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

import strawberry

from graphmodel.schema import catalogue
from graphmodel.schema.declaration import Node

Class = TypeVar("Class", bound=type)
Resolver = TypeVar("Resolver", bound=Callable[..., Any])


def about(description: str) -> Any:
    """A field that is the record's attribute of the same name."""
    return strawberry.field(description=description)


def optional(description: str) -> Any:
    """A field of an input that may be left out."""
    return strawberry.field(description=description, default=None)


def argument(description: str) -> Any:
    """For `Annotated[int, argument("...")]`."""
    return strawberry.argument(description=description)


@dataclass_transform(kw_only_default=True)
def output(cls: Class) -> Class:
    """An object type, described by its docstring."""
    return strawberry.type(cls, description=inspect.getdoc(cls))


@dataclass_transform(kw_only_default=True)
def given(cls: Class) -> Class:
    """An input type, described by its docstring."""
    return strawberry.input(cls, description=inspect.getdoc(cls))


def choice(cls: type[Enum], description: str, name: str | None = None) -> None:
    strawberry.enum(cls, name=name, description=description)


def stored_as(node: Node) -> Callable[[Class], Class]:
    """An object type for a node. It and its plain fields are described as the graph's are."""

    def declare(cls: Class) -> Class:
        declared = catalogue.properties_of(node)
        for name in cls.__annotations__.keys() - vars(cls).keys():
            setattr(cls, name, about(declared[name].meaning))
        return strawberry.type(cls, description=inspect.cleandoc(cls.__doc__ or node.meaning))

    return declare


def field_of(owner: Any, returns: Any, name: str | None = None) -> Callable[[Resolver], Resolver]:
    """Add a resolver to a type. Its docstring describes the field."""

    def add(resolver: Resolver) -> Resolver:
        field = strawberry.field(graphql_type=returns, description=inspect.getdoc(resolver))
        field(resolver)
        field.python_name, field.origin = name or resolver.__name__, owner
        owner.__strawberry_definition__.fields.append(field)
        return resolver

    return add


def costs(points: int) -> Callable[[Resolver], Resolver]:
    """Declare that a field takes as much work as so many plain ones. See `limits`."""

    def declare(resolver: Resolver) -> Resolver:
        vars(resolver)["cost"] = points
        return resolver

    return declare


def attribute(owner: Any, name: str, returns: Any, path: str, description: str) -> None:
    """Add a field whose value is at a dotted path in the record."""
    value_of = attrgetter(path)

    def resolve(record: strawberry.Parent[Any]) -> Any:
        return value_of(record)

    resolve.__doc__ = description
    field_of(owner, returns, name)(resolve)
