"""The schema, with every subject's fields."""

import pkgutil
from importlib import import_module

import strawberry
from strawberry.extensions import ParserCache, ValidationCache
from strawberry.schema.config import StrawberryConfig

from api.graphql import subjects
from api.graphql.executor import Executor
from api.graphql.nodes import Mutation, Query
from api.graphql.scalars import SCALARS

for _subject in pkgutil.iter_modules(subjects.__path__, f"{subjects.__name__}."):
    import_module(_subject.name)


class _Schema(strawberry.Schema):
    def process_errors(self, *_: object, **__: object) -> None:
        """Strawberry would log a traceback for each of a client's mistakes. `errors` logs ours."""


schema = _Schema(
    Query,
    Mutation,
    extensions=[ParserCache, ValidationCache],
    execution_context_class=Executor,
    config=StrawberryConfig(scalar_map=SCALARS),
)
