"""Store QuWi. A page is rewritten in one transaction, and only if its journal has changed."""

from graphmodel.arrays import batched
from graphmodel.ledgers.record import WikiRecord
from graphmodel.schema.quwi import PAGE_SCORES
from loaders.scoring.quwi_tables import QuwiTables
from loaders.scoring.readers import label_readers
from loaders.writing.statements import write
from loaders.writing.writer import Writer

_PAGES_AT_ONCE = 1_000

# A replayed page has lost its journal and kept its scores. An import that was killed, the reverse.
_DIGESTS = """
MATCH (page:Page)
WITH page, [(page)-[:JUDGED_IN]->(journal) | journal.digest][0] AS digest
WHERE page.readers IS NOT NULL OR digest IS NOT NULL
RETURN collect([page.id, CASE WHEN page.readers IS NOT NULL THEN digest END]) AS digests
"""

_FORGET = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
CALL (page) { MATCH (page)<-[:OF]-()-[:MADE]->(contribution) DETACH DELETE contribution }
CALL (page) { MATCH (page)-[:JUDGED_IN]->(journal) DETACH DELETE journal }
CALL (page) { MATCH (page)<-[read:READ]-() DELETE read }
SET page += $unscored
"""
_UNSCORED = dict.fromkeys(each.name for each in PAGE_SCORES.properties)


def score_quwi(writer: Writer, record: WikiRecord) -> None:
    found = QuwiTables.of(record)
    stored = dict(writer.run(_DIGESTS)[0]["digests"])
    gone = sorted(stored.keys() - {*found.pages.tolist()})
    for some in batched(gone, _PAGES_AT_ONCE):
        writer.run(_FORGET, pages=some, unscored=_UNSCORED)
    with writer.transaction() as transaction:
        label_readers(transaction, found.readers())
    for pages, tables in found.of_pages(stored):
        with writer.transaction() as transaction:
            if outdated := [page for page in pages if page in stored]:
                transaction.run(_FORGET, pages=outdated, unscored=_UNSCORED)
            write(transaction, tables)
    writer.replace_scores(found.of_people())
    writer.write(found.of_wiki())
