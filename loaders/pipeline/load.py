"""A whole load: write every batch, settle what is absent, score, and say what was done."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from tempfile import TemporaryFile

from graphmodel.database.connection import Graph
from graphmodel.errors import PhrasegraphError
from loaders.dumps.batches import Batch
from loaders.dumps.observing import Observer
from loaders.pipeline.absence import Attendance
from loaders.pipeline.loader import Loader, loading
from loaders.pipeline.preparing import Prepared
from loaders.pipeline.reconciling import Authority
from loaders.pipeline.summary import Summary
from loaders.scoring.forecast import expect_training
from loaders.scoring.scoring import score_if_stale
from loaders.writing.writer import Writer

BULK_REVISIONS = 120_000
"""From about this many, the importer repays the time that it takes to stop and start Neo4j."""

_ANY_NODE = "MATCH (node:!Lease) RETURN true LIMIT 1"
_INCOMPLETE_HISTORIES = "MATCH (page:Page {history_complete: false}) RETURN count(*) AS pages"


@dataclass(frozen=True)
class LoadOptions:
    complete: bool = False
    """Whether the sources are the whole wiki, so that what they lack is deleted."""
    namespaces: Collection[int] | None = None
    """Those that the sources were narrowed to. Nothing is absent from the others."""
    phrase_length: int | None = None
    bulk: bool | None = None
    """Whether a first load goes through the bulk importer. By default a large one does."""
    sources: int = 1
    """How many there are, to guess the size of the whole from the first."""


def load_batches(
    graph: Graph,
    batches: Iterable[Batch],
    options: LoadOptions | None = None,
    observer: Observer | None = None,
) -> Summary:
    """Analyse on this machine's cores."""
    return load(graph, lambda loader: loader.prepared(batches), options or LoadOptions(), observer)


def load(
    graph: Graph,
    preparing: Callable[[Loader], Generator[Prepared, None, None]],
    options: LoadOptions,
    observer: Observer | None,
) -> Summary:
    with loading(graph, options.phrase_length) as loader, TemporaryFile() as scratch:
        writer, summary = loader.writer, loader.summary
        attendance = None if writer.is_first else Attendance(scratch)

        def watched(prepared: Iterable[Prepared]) -> Iterator[Prepared]:
            for each in prepared:
                # Only a first load is sure to train; most updates do not.
                if not attendance:
                    expect_training(sum(len(page.revisions) for page in each.batch.pages))
                yield each
                if observer:
                    observer.passed(each.batch)
                if attendance:
                    attendance.note(each.batch)

        writer.mark(complete=False)
        try:
            with closing(preparing(loader)) as prepared:
                _write_all(loader, watched(prepared), options, observer)
        except PhrasegraphError as error:
            raise _with_progress(error, summary) from error
        if attendance:
            _settle_absent(loader, attendance, options)
        writer.mark(complete=True)
        summary.incomplete_histories = count_incomplete(writer)
        if observer:
            observer.stage("Scoring")
        score_if_stale(writer)
    return summary


def count_incomplete(writer: Writer) -> int:
    return int(writer.run(_INCOMPLETE_HISTORIES)[0]["pages"])


def _write_all(
    loader: Loader, prepared: Iterable[Prepared], options: LoadOptions, observer: Observer | None
) -> None:
    authority = Authority(current=options.complete)
    rest = loader.noted(prepared, authority)
    first = next((each for each in rest if each.batch.pages), None)
    if first and _goes_in_bulk(loader.writer, first.batch, options):
        from loaders.pipeline.bulk import import_first  # slow to import

        import_first(loader, chain([first], rest), authority, observer)
    elif first:
        for each in chain([first], rest):
            loader.write(each, authority)
    loader.rename_authors(authority)


def _goes_in_bulk(writer: Writer, first: Batch, options: LoadOptions) -> bool:
    """The importer replaces the managed server's whole graph, so that must be empty."""
    revisions = sum(len(history.revisions) for history in first.pages)
    expected = revisions * options.sources * (first.size or 0) / max(first.position, 1)
    wanted = expected >= BULK_REVISIONS if options.bulk is None else options.bulk
    return wanted and writer.graph.home is not None and not writer.graph.read(_ANY_NODE)


def _settle_absent(loader: Loader, attendance: Attendance, options: LoadOptions) -> None:
    for absent in attendance.absent(loader.writer, options.namespaces):
        loader.summary.pages_absent += absent.whole_pages
        loader.summary.revisions_absent += sum(map(len, absent.revisions.values()))
        if options.complete:
            loader.remove_revisions(absent.revisions)


def _with_progress(error: PhrasegraphError, summary: Summary) -> PhrasegraphError:
    count = summary.pages_written
    if not count:
        return type(error)(f"{error} No page was written.")
    pages = "1 whole page was" if count == 1 else f"{count:,} whole pages were"
    return type(error)(f"{error} {pages} written; the wiki is incomplete until a load succeeds.")
