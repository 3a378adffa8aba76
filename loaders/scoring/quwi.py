"""Store QuWi. A page is rewritten in one transaction, and only if its journal has changed."""

import numpy as np

from graphmodel.arrays import batched
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.engine import score_wiki
from graphmodel.schema.declaration import Table
from graphmodel.schema.quwi import PAGE_SCORES
from loaders.scoring.quwi_tables import people_table, tables_of_pages, wiki_table
from loaders.scoring.readers import label_readers
from loaders.writing.deleting import deleting_last
from loaders.writing.statements import write
from loaders.writing.writer import Writer

_PAGES_AT_ONCE = 1_000

# A replayed page has lost its journal and kept its scores.
_DIGESTS = """
MATCH (page:Page) WHERE page.readers IS NOT NULL
RETURN collect([page.id, [(page)-[:JUDGED_IN]->(journal) | journal.digest][0]]) AS digests
"""

_FORGET = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
CALL (page) { MATCH (page)<-[read:READ]-() DELETE read }
SET page += $unscored
WITH page
UNWIND [(page)<-[:OF]-()-[:MADE]->(made) | made] + [(page)-[:JUDGED_IN]->(its) | its] AS part
REMOVE part.id
RETURN collect(elementId(part)) AS parts
"""
_UNSCORED = dict.fromkeys(each.name for each in PAGE_SCORES.properties)


def score_quwi(writer: Writer, record: WikiRecord) -> None:
    outcome = score_wiki(record)
    stored = dict(writer.run(_DIGESTS)[0]["digests"])
    gone = sorted(stored.keys() - {*outcome.journal.activity.page_ids().tolist()})
    for some in batched(gone, _PAGES_AT_ONCE):
        _replace(writer, some, [])
    with writer.transaction() as transaction:
        label_readers(transaction, np.unique(record.edits.people[record.counted]).tolist())
    for pages, tables in tables_of_pages(record, outcome, stored):
        _replace(writer, [page for page in pages if page in stored], tables)
    writer.replace_scores(people_table(outcome))
    writer.write(wiki_table(outcome))


def _replace(writer: Writer, outdated: list[int], tables: list[Table]) -> None:
    with writer.transaction() as transaction, deleting_last(transaction) as replaced:
        if outdated:
            replaced += transaction.run(_FORGET, pages=outdated, unscored=_UNSCORED)[0]["parts"]
        write(transaction, tables)
