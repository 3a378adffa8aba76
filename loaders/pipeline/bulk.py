"""A first load through the bulk importer: the same tables, written to files and not over Bolt."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.database.home import Home
from graphmodel.database.importer import import_folder, import_graph
from graphmodel.errors import InputError, LimitError
from graphmodel.ledgers.ledger import Ledger
from graphmodel.schema.declaration import Node, Table
from graphmodel.schema.pages import AUTHOR, LEDGER, PAGE, REVISION
from graphmodel.settings import ScoringSettings
from loaders.dumps.observing import Observer
from loaders.pipeline.changing import link_imported_pages
from loaders.pipeline.loader import Loader
from loaders.pipeline.preparing import Prepared
from loaders.pipeline.reconciling import Authority
from loaders.scoring.first import first_scores
from loaders.scoring.people import Account
from loaders.scoring.scoring import mark_scored
from loaders.spool import Spool, spooling
from loaders.writing.staging import Staging
from loaders.writing.writer import create_indexes

_ID_LIMIT = 1 << 33


class _SeenIds:
    """A bit for each id, in a sparse file. An id too large for it counts as seen."""

    def __init__(self, file: IO[bytes]) -> None:
        self._bits = np.memmap(file, np.uint8, "w+", shape=_ID_LIMIT // 8)

    def add(self, ids: Sequence[int]) -> bool:
        """Whether they were all new, and all different."""
        numbers: Ints = np.array([each for each in ids if each < _ID_LIMIT], np.int64)
        places, masks = numbers >> 3, (1 << (numbers & 7)).astype(np.uint8)
        new = len(np.unique(numbers)) == len(ids) and not (self._bits[places] & masks).any()
        np.bitwise_or.at(self._bits, places, masks)
        return new


class _FirstLoad:
    def __init__(self, folder: Path, spools: Sequence[Spool], files: Sequence[IO[bytes]]) -> None:
        waiting, self.deferred, self._ledgers = spools
        self.staging, self.pages = Staging(folder, waiting), 0
        self._page_ids, self._revision_ids = map(_SeenIds, files)
        self._content: dict[int, int] = {}
        self._last_active: dict[int, int] = {}

    def take(self, prepared: Prepared, namespaces: Sequence[int]) -> None:
        """A batch that repeats anything needs merging, which waits until there is a graph."""
        pages = prepared.batch.pages
        new_pages = self._page_ids.add([history.header.id for history in pages])
        new_revisions = self._revision_ids.add(
            [r.id for history in pages for r in history.revisions]
        )
        if not (new_pages and new_revisions):
            self.deferred.put(prepared.batch)
        elif pages:
            self.pages += len(pages)
            for table in prepared.tables:
                self.staging.add(table)
            self._keep_ledgers(prepared.tables, namespaces)
            self._note_activity(prepared.tables)

    def add_scores(self, settings: ScoringSettings) -> None:
        ledger = Ledger.from_pages(
            self._ledgers.get(self._content[p]) for p in sorted(self._content)
        )
        accounts = (
            Account(key, row["name"], row["kind"], None, self._last_active[key])
            for key, row in self.staging.shared_rows(AUTHOR).items()
        )
        for table in first_scores(ledger, accounts, settings):
            self.staging.add(table)

    def _keep_ledgers(self, tables: Sequence[Table], namespaces: Sequence[int]) -> None:
        pages, ledgers = _columns(tables, PAGE), _columns(tables, LEDGER)
        for page, namespace, redirect, data in zip(
            pages["id"], pages["namespace"], pages["redirect"], ledgers["data"], strict=True
        ):
            if namespace in namespaces and redirect is None:
                self._content[page] = self._ledgers.put(data)

    def _note_activity(self, tables: Sequence[Table]) -> None:
        revisions, active = _columns(tables, REVISION), self._last_active
        for author, time in zip(revisions["author"], revisions["timestamp"], strict=True):
            active[author] = max(active.get(author, time), time)


def _columns(tables: Sequence[Table], node: Node) -> Mapping[str, Sequence[Any]]:
    return next(table.columns for table in tables if table.element == node)


def import_first(
    loader: Loader, batches: Iterable[Prepared], authority: Authority, observer: Observer | None
) -> None:
    """If a source is faulty, the whole pages before the fault are imported, and then it raises."""
    writer, home = loader.writer, Home.at(loader.writer.graph.home)
    with ExitStack() as stack:
        folder = stack.enter_context(import_folder(home))
        spools = [stack.enter_context(spooling(folder)) for _ in range(3)]
        files = [stack.enter_context(TemporaryFile()) for _ in range(2)]
        load, fault = _FirstLoad(folder, spools, files), None
        try:
            for prepared in batches:
                load.take(prepared, writer.wiki.settings.namespaces)
        except (InputError, LimitError) as error:
            fault = error
        if observer:
            observer.stage("Scoring")
        load.add_scores(writer.wiki.settings)
        if observer:
            observer.stage("Importing")
        for table in writer.own_tables():
            load.staging.add(table)
        import_graph(home, folder, load.staging.finish())
        writer.reread()
        loader.summary.pages_added += load.pages
        _complete(loader, load, authority)
    if fault:
        raise fault


def _complete(loader: Loader, load: _FirstLoad, authority: Authority) -> None:
    writer = loader.writer
    create_indexes(writer.graph)
    link_imported_pages(writer)
    mark_scored(writer)
    for prepared in loader.prepared(load.deferred):
        loader.write(prepared, authority)
