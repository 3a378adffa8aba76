"""Read the content pages' ledgers, as the one record that every step scores."""

from collections.abc import Collection, Iterator

import numpy as np

from graphmodel.arrays import batched
from graphmodel.history.contributors import NOBODY
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import Ledger
from graphmodel.ledgers.record import WikiRecord
from graphmodel.reputation.people import joined_keys
from graphmodel.settings import ScoringSettings
from loaders.scoring.people import People
from loaders.writing.writer import Writer

_PAGES_AT_ONCE = 5_000

_CONTENT_PAGES = """
MATCH (page:Page) WHERE page.namespace IN $namespaces AND page.redirect IS NULL
RETURN collect(page.id) AS pages
"""

_LEDGERS = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
MATCH (page)-[:RECORDED_IN]->(ledger)
RETURN collect([id, ledger.data]) AS ledgers
"""


def read_record(writer: Writer, people: People) -> WikiRecord:
    settings = writer.wiki.settings
    [row] = writer.run(_CONTENT_PAGES, namespaces=list(settings.namespaces))
    return record_of(read_ledger(writer, row["pages"]), people, settings)


def read_ledger(writer: Writer, pages: Collection[int]) -> Ledger:
    """One ledger of these pages, in order of id."""

    def packed(ids: list[int]) -> Iterator[bytes]:
        for some in batched(ids, _PAGES_AT_ONCE):
            [row] = writer.run(_LEDGERS, pages=some)
            yield from (data for _, data in sorted(row["ledgers"]))

    return Ledger.from_pages(packed(sorted(pages)))


def record_of(ledger: Ledger, people: People, settings: ScoringSettings) -> WikiRecord:
    edits = edits_of(ledger, joined_keys(ledger.revisions["author"], people.main_keys))
    keys = np.setdiff1d(edits.people, [NOBODY])
    bots = np.isin(keys, list(people.bots))
    counted = settings.count_bots | np.isin(edits.people, keys[bots], invert=True)
    kinds = [people.kinds[key] for key in keys.tolist()]
    return WikiRecord(settings, ledger, edits, counted, keys, kinds, bots)
