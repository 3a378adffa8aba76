"""What the resolvers of one request share: the graph, who is asking, and batched look-ups."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

import strawberry
from strawberry.dataloader import DataLoader

from graphmodel.database.connection import Graph
from graphmodel.errors import TOO_SLOW, LimitError

Key = TypeVar("Key")
Value = TypeVar("Value")
Rest = ParamSpec("Rest")

Question = Callable[Concatenate[Graph, Rest], Value]
BatchQuestion = Callable[Concatenate[Graph, Sequence[Key], Rest], Mapping[Key, Value]]


class Context:
    def __init__(self, graph: Graph, reader: str | None = None, *, stranger: bool = False) -> None:
        self.graph = graph
        self.reader = reader
        """Whose votes these are; None if nobody may vote."""
        self.stranger = stranger
        """Whether the client is one of the public, who see no contacts and no voters' names."""
        self.deadline = math.inf
        """On the monotonic clock."""
        self._loaders: dict[tuple[object, str], DataLoader[Any, Any]] = {}
        self._answers: dict[object, Any] = {}

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise LimitError(TOO_SLOW)

    async def ask(
        self, question: Question[Rest, Value], *rest: Rest.args, **named: Rest.kwargs
    ) -> Value:
        """Run a function of the graph. It may block: each request has a thread to itself."""
        self.check_time()
        return question(self.graph, *rest, **named)

    async def once(self, question: Callable[[Graph], Value]) -> Value:
        """The same, but only the first time that this request asks."""
        if question not in self._answers:
            self._answers[question] = await self.ask(question)
        answer: Value = self._answers[question]
        return answer

    async def load(
        self,
        question: BatchQuestion[Key, Rest, Value],
        key: Key | None,
        *rest: Rest.args,
        **named: Rest.kwargs,
    ) -> Value | None:
        """One key's answer. Keys that are wanted together, with the same arguments, go together."""
        if key is None:
            return None

        async def batch(keys: list[Key]) -> list[Value | None]:
            answers = await self.ask(question, keys, *rest, **named)
            return [answers.get(each) for each in keys]

        same = question, repr((rest, named))
        if same not in self._loaders:
            self._loaders[same] = DataLoader(batch)
        answer: Value | None = await self._loaders[same].load(key)
        return answer

    async def load_all(
        self, question: Callable[[Graph, Sequence[Key]], Mapping[Key, Value]], keys: Sequence[Key]
    ) -> list[Value]:
        answers = await asyncio.gather(*(self.load(question, key) for key in keys))
        return [answer for answer in answers if answer is not None]

    def forget(self) -> None:
        """After a mutation, earlier answers no longer hold."""
        self._loaders.clear()
        self._answers.clear()


Info = strawberry.Info[Context, None]
