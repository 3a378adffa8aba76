"""Read and analyse dumps on a Dask cluster, a file to a task. The writer stays where it is."""

import pickle
from collections import deque
from collections.abc import Collection, Generator, Sequence
from pathlib import Path
from typing import Any

import zstandard

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, PhrasegraphError
from graphmodel.wiki import Wiki
from loaders.dumps.observing import Observer
from loaders.dumps.reading import read_dump
from loaders.dumps.sources import STANDARD_INPUT, is_url, name_of
from loaders.pipeline.load import LoadOptions, load
from loaders.pipeline.loader import Loader
from loaders.pipeline.preparing import Prepared, prepare
from loaders.pipeline.summary import Summary


def load_on_cluster(
    graph: Graph,
    scheduler: str,
    sources: Sequence[str],
    options: LoadOptions,
    observer: Observer | None = None,
) -> Summary:
    def preparing(loader: Loader) -> Generator[Prepared, None, None]:
        return _prepared_on(scheduler, sources, options.namespaces, loader.writer.wiki)

    return load(graph, preparing, options, observer)


def _prepared_on(
    scheduler: str, sources: Sequence[str], namespaces: Collection[int] | None, wiki: Wiki
) -> Generator[Prepared, None, None]:
    """The batches of each source in turn. Every worker must see the files at the same paths."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask. Install phrasegraph[cluster].") from None
    if STANDARD_INPUT in sources:
        raise InputError("Workers cannot read standard input. Name files or URLs.")
    waiting = deque(each if is_url(each) else str(Path(each).absolute()) for each in sources)
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {scheduler}. Check the address.") from None
    with client:
        running: deque[Any] = deque()
        while waiting or running:
            # Results wait in the workers' memory, so they run only a little ahead of the writer.
            while waiting and len(running) <= sum(client.nthreads().values()):
                source = waiting.popleft()
                task = client.submit(_prepare_source, source, namespaces, wiki, pure=False)
                running.append((source, task))
            source, task = running.popleft()
            try:
                results = task.result()
            except KilledWorker:
                raise PhrasegraphError(
                    f"{name_of(source)}: every worker that read it died. Give them more memory."
                ) from None
            for packed in results:
                result = pickle.loads(zstandard.decompress(packed))
                if isinstance(result, PhrasegraphError):
                    raise result
                yield result


def _prepare_source(source: str, namespaces: Collection[int] | None, wiki: Wiki) -> list[bytes]:
    """Each batch, packed; then the fault, if the source has one."""
    results = []
    try:
        for batch in read_dump(source, namespaces):
            results.append(_packed(prepare(batch, wiki)))
    except PhrasegraphError as error:
        results.append(_packed(error))
    return results


def _packed(result: Prepared | PhrasegraphError) -> bytes:
    return zstandard.compress(pickle.dumps(result, pickle.HIGHEST_PROTOCOL), 1)
