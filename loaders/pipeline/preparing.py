"""Analyse batches ahead of the writer, on the guess that their pages are new to the graph."""

from collections.abc import Collection
from dataclasses import dataclass

from graphmodel.schema.declaration import Table
from graphmodel.wiki import Wiki
from loaders.dumps.batches import Batch
from loaders.pipeline.drafts import draft
from loaders.pipeline.tables import page_tables


@dataclass(frozen=True, slots=True)
class Prepared:
    batch: Batch
    pages: frozenset[int]
    tables: list[Table]
    """Of those pages, as if the graph had nothing of them."""


def prepare(batch: Batch, wiki: Wiki, stored: Collection[int] = ()) -> Prepared:
    """All the work on a batch that needs no graph. It runs on a thread or on another machine."""
    histories = [history for history in batch.pages if history.header.id not in stored]
    drafts = [draft(history, wiki.phrase_length) for history in histories]
    pages = frozenset(history.header.id for history in histories)
    return Prepared(batch, pages, page_tables(drafts, wiki.site.updated(batch.site)))
