"""Run operations on threads, the costly apart from the rest so that they hold up nobody else."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import orjson

from api.graphql.budget import SLOW
from api.graphql.context import Context
from api.graphql.running import Operation, run
from api.web.access import Client
from api.web.cache import ReplyCache
from api.web.responses import Answer
from graphmodel.database.connection import Graph
from graphmodel.errors import TOO_SLOW, BusyError, LimitError


class _Lane:
    def __init__(self, threads: int, places: int) -> None:
        self._threads = ThreadPoolExecutor(threads)
        self._places = asyncio.Semaphore(places)

    async def run(self, operation: Operation, context: Context) -> Answer:
        if self._places.locked():
            raise BusyError("The server has too many such queries waiting. Try again shortly.")
        async with self._places:
            work = self._threads.submit(lambda: Answer.of(run(operation, context)))
            return await asyncio.wrap_future(work)


class Answerer:
    def __init__(self, graph: Graph, cache_bytes: int) -> None:
        self._graph = graph
        self._cache = ReplyCache(graph, cache_bytes) if cache_bytes else None
        # More threads would only spend their time passing Python's lock around.
        self._quick = _Lane(threads=4, places=1_000)
        self._slow = _Lane(threads=2, places=32)

    async def answer(self, operation: Operation, client: Client) -> Answer:
        lane = self._slow if operation.cost >= SLOW else self._quick

        async def compute() -> Answer:
            context = Context(self._graph, client.reader, stranger=client.stranger)
            return await lane.run(operation, context)

        try:
            # The thread notices the deadline too, between one step and the next.
            async with asyncio.timeout(operation.deadline - time.monotonic()):
                if operation.writes or self._cache is None:
                    return await compute()
                request = orjson.dumps([operation.query, operation.name, operation.variables])
                return await self._cache.answer(client, request, compute)
        except TimeoutError:
            raise LimitError(TOO_SLOW) from None
