"""Replies that are kept until anything at all is written to the graph."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

from cachetools import TTLCache

from api.web.responses import Answer
from graphmodel.database.connection import Graph

# Only a restored backup can repeat a commit's mark, and that takes a restart of Neo4j.
_SECONDS = 300
_ENTRY_BYTES = 500


class ReplyCache:
    """Each request first asks Neo4j for its last commit, whichever process made that."""

    def __init__(self, graph: Graph, most_bytes: int) -> None:
        self._graph = graph
        self._answers: TTLCache[Hashable, tuple[Answer, int]] = TTLCache(
            most_bytes, _SECONDS, getsizeof=lambda entry: entry[1]
        )
        self._commit: str | None = None
        self._checking = asyncio.Lock()
        self._next_check: asyncio.Task[str] | None = None

    async def answer(
        self, asker: Hashable, request: bytes, compute: Callable[[], Awaitable[Answer]]
    ) -> Answer:
        # Requests share a check, but never one that began before they arrived.
        self._next_check = self._next_check or asyncio.create_task(self._check())
        commit = await asyncio.shield(self._next_check)
        key = commit, asker, request
        if kept := self._answers.get(key):
            return kept[0]
        answer = await compute()
        size = len(request) + len(answer.body) + _ENTRY_BYTES
        if not answer.codes and size <= self._answers.maxsize and commit == self._commit:
            self._answers[key] = answer, size
        return answer

    async def _check(self) -> str:
        async with self._checking:
            self._next_check = None
            known, commit = self._commit, None
            try:
                commit = await asyncio.to_thread(self._graph.last_commit, known)
                return commit
            finally:
                if commit != known:
                    self._answers.clear()
                self._commit = commit
