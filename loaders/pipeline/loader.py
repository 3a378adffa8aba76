"""The one writer of pages. Each batch is compared with the graph and written in one transaction."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from graphmodel.choices import PHRASE_LENGTHS
from graphmodel.database.connection import Graph, Transaction
from graphmodel.errors import InputError
from graphmodel.history.continuity import unreadable_reasons
from graphmodel.history.pages import History
from graphmodel.history.site import Site
from loaders.dumps.batches import Batch
from loaders.dumps.sources import name_of
from loaders.lookahead import CORES, ahead
from loaders.pipeline.changing import add_pages, change_pages, link_imported_pages
from loaders.pipeline.drafts import draft
from loaders.pipeline.names import Names
from loaders.pipeline.preparing import Prepared
from loaders.pipeline.processes import Preparer
from loaders.pipeline.reconciling import ADDS_AND_HIDES, Authority, reconcile, without
from loaders.pipeline.stored import (
    StoredPage,
    is_unchanged,
    not_yet_stored,
    pages_touched_by,
    stored_pages,
)
from loaders.pipeline.summary import Summary
from loaders.writing.writer import Writer, writing

_STORED_IDS = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
RETURN collect(id) AS pages
"""


class Loader:
    def __init__(self, writer: Writer, executor: Executor) -> None:
        self.writer, self.summary = writer, Summary()
        self._executor, self._names = executor, Names()

    def add(self, batches: Iterable[Batch], authority: Authority = ADDS_AND_HIDES) -> None:
        with closing(self.prepared(batches)) as prepared:
            for each in self.noted(prepared, authority):
                self.write(each, authority)
        self.rename_authors(authority)

    def prepared(self, batches: Iterable[Batch]) -> Generator[Prepared, None, None]:
        """The batches, analysed on every core while earlier ones are written."""
        with closing(Preparer()) as prepare:
            work = partial(self._prepare, prepare, empty=self.writer.is_first)
            yield from ahead(work, batches, self._executor)

    def noted(self, batches: Iterable[Prepared], authority: Authority) -> Iterator[Prepared]:
        """The same batches, checked to be of this wiki, counted, and with their names kept."""
        for prepared in batches:
            with _naming_source(prepared.batch):
                self.adopt(prepared.batch.site, current=authority.current)
            yield prepared
            self._count(prepared.batch)
            self._names.note(prepared.batch)

    def write(self, prepared: Prepared, authority: Authority) -> None:
        with _naming_source(prepared.batch), self.writer.transaction() as transaction:
            self._write(transaction, prepared, authority)

    def rename_authors(self, authority: Authority) -> None:
        """Once the batches that were `noted` are written."""
        names, self._names = self._names, Names()
        names.write(self.writer, current=authority.current)

    def remove_revisions(self, revisions: Mapping[int, set[int]]) -> None:
        """Delete some revisions of each page. A page goes with its last."""
        with self.writer.transaction() as transaction:
            stored = stored_pages(transaction, revisions)
            pages = {page: without(was.history, revisions[page]) for page, was in stored.items()}
            self._change(transaction, stored, pages)

    def adopt(self, site: Site, *, current: bool = False) -> None:
        """Take what a source says about the wiki, unless it is another wiki."""
        known = self.writer.wiki.site
        if not known.may_be(site):
            raise InputError(
                f"this is {_described(site)}, and the graph holds {_described(known)}. "
                "Give it its own graph with --home FOLDER."
            )
        if current and site.namespaces:
            known = replace(known, namespaces={})
        self.writer.mark(site=known.updated(site))

    def _count(self, batch: Batch) -> None:
        for history in batch.pages:
            self.summary.revisions_read += len(history.revisions)
            self.summary.unreadable_revisions += sum(
                map(bool, unreadable_reasons(history.revisions))
            )

    def _prepare(self, prepare: Preparer, batch: Batch, *, empty: bool) -> Prepared:
        pages = [history.header.id for history in batch.pages]
        stored = () if empty else self.writer.graph.read(_STORED_IDS, pages=pages)[0]["pages"]
        return prepare(batch, self.writer.wiki, set(stored))

    def _write(self, transaction: Transaction, prepared: Prepared, authority: Authority) -> None:
        histories = not_yet_stored(transaction, prepared.batch.pages)
        self.summary.pages_unchanged += len(prepared.batch.pages) - len(histories)
        if not histories:
            return
        stored = pages_touched_by(transaction, histories)
        pages = reconcile({page: was.history for page, was in stored.items()}, histories, authority)
        untouched = {h.header.id for h in histories if pages[h.header.id] is h}
        if prepared.pages and prepared.pages <= untouched:
            self.writer.mark(scores_stale=True)
            add_pages(transaction, prepared.tables, self.writer.wiki.site)
            self.summary.pages_added += len(prepared.pages)
            pages = {page: history for page, history in pages.items() if page not in prepared.pages}
        self._change(transaction, stored, pages)

    def _change(
        self,
        transaction: Transaction,
        stored: Mapping[int, StoredPage],
        pages: Mapping[int, History | None],
    ) -> None:
        changed = {
            page: history
            for page, history in pages.items()
            if not (history and page in stored and is_unchanged(history, stored[page]))
        }
        self.summary.pages_unchanged += len(pages) - len(changed)
        if not changed:
            return
        wiki, kept = self.writer.wiki, [history for history in changed.values() if history]
        drafts = self._executor.map(
            lambda history: draft(history, wiki.phrase_length, stored.get(history.header.id)), kept
        )
        replaced = {page: stored[page].history for page in changed if page in stored}
        self.writer.mark(scores_stale=True)
        change_pages(transaction, replaced, list(drafts), wiki.site)
        updated = sum(history.header.id in stored for history in kept)
        self.summary.pages_added += len(kept) - updated
        self.summary.pages_updated += updated
        self.summary.pages_removed += len(replaced) - updated


@contextmanager
def loading(graph: Graph, phrase_length: int | None = None) -> Iterator[Loader]:
    """Wait for the right to write. The phrase length is set when a graph is created."""
    if phrase_length is not None and phrase_length not in PHRASE_LENGTHS:
        raise InputError(
            f"Choose a phrase length from {PHRASE_LENGTHS[0]} to {PHRASE_LENGTHS[-1]}."
        )
    with writing(graph, create=True) as writer, ThreadPoolExecutor(CORES) as executor:
        if phrase_length not in (None, writer.wiki.phrase_length):
            if not writer.is_first:
                raise InputError(
                    f"The graph has phrases of {writer.wiki.phrase_length} words. "
                    "For another length, load into a new --home FOLDER."
                )
            writer.mark(phrase_length=phrase_length)
        if not (writer.is_first or writer.wiki.complete):
            link_imported_pages(writer)
        yield Loader(writer, executor)


@contextmanager
def _naming_source(batch: Batch) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name_of(batch.source)}: {error}") from error


def _described(site: Site) -> str:
    return " ".join(filter(None, (site.name, site.database and f"({site.database})", site.url)))
