"""Hand the stored counts of views to pages, to their revisions and on to their authors."""

import numpy as np

from graphmodel.arrays import Records, offsets_of, owners_of, with_nulls
from graphmodel.ledgers.record import WikiRecord
from graphmodel.reputation.authors import writers_of
from graphmodel.reputation.readership import readership_of
from graphmodel.reputation.stars import stars_of_amounts
from graphmodel.reputation.views import (
    VIEWS,
    pack_views,
    unpack_views,
    views_by_revision,
    without_overlap,
)
from graphmodel.schema.declaration import Table
from graphmodel.schema.readers import PAGE_VIEWS, REVISION_VIEWS, TRAFFIC
from graphmodel.schema.reputation import READERSHIP
from loaders.scoring.record import read_ledger
from loaders.writing.titles import pages_by_title
from loaders.writing.writer import Writer

_COUNTS = """
MATCH (counts:ViewCounts) WITH counts ORDER BY counts.title
RETURN collect(counts.title) AS titles, collect(counts.data) AS data
"""

_EXISTING = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
RETURN collect(id) AS pages
"""

_FORGET_TRAFFIC = "MATCH (traffic:Traffic) WHERE traffic.data IS NOT NULL DELETE traffic"


def score_readership(writer: Writer, record: WikiRecord) -> None:
    [counts] = writer.run(_COUNTS)
    # Counts are never deleted, so without any there is nothing to clear either.
    if not counts["titles"]:
        return
    views = _views_of_pages(writer, counts["titles"], counts["data"])
    pages, firsts = np.unique(views["page"], return_index=True)
    periods = np.split(views, firsts)[1:]
    writer.run(_FORGET_TRAFFIC)
    writer.write(Table(TRAFFIC, {"page": pages.tolist(), "data": list(map(pack_views, periods))}))
    totals = [float(each["count"].sum()) for each in periods]
    writer.replace_scores(Table(PAGE_VIEWS, {"id": pages.tolist(), "views": totals}))

    revisions = read_ledger(writer, pages.tolist()).revisions
    shown = views_by_revision(revisions, views)
    columns = {"id": revisions["id"][shown > 0].tolist(), "views": shown[shown > 0].tolist()}
    writer.replace_scores(Table(REVISION_VIEWS, columns))

    ledger = record.ledger
    earned = readership_of(
        ledger, views_by_revision(ledger.revisions, views), writers_of(record), len(record.people)
    )
    authors = {
        "key": record.people.tolist(),
        "readership": earned.tolist(),
        "readership_stars": with_nulls(stars_of_amounts(earned), int),
    }
    writer.replace_scores(Table(READERSHIP, authors))


def _views_of_pages(writer: Writer, titles: list[str], packed: list[bytes]) -> Records:
    """In order of page. A page that was deleted and restored has a new id, but its old title."""
    parts = [unpack_views(data) for data in packed]
    of_title = owners_of(offsets_of(np.array([len(part) for part in parts])))
    views = without_overlap(np.frombuffer(b"".join(map(bytes, parts)), VIEWS), of_title)
    [existing] = writer.run(_EXISTING, pages=np.unique(views["page"]).tolist())
    orphans = np.flatnonzero(np.isin(views["page"], existing["pages"], invert=True))
    orphan_titles = [titles[number] for number in of_title[orphans].tolist()]
    with writer.transaction() as transaction:
        heirs = pages_by_title(transaction, set(orphan_titles))
    views["page"][orphans] = [heirs.get(title, 0) for title in orphan_titles]
    views = views[views["page"] > 0]
    return views[np.argsort(views["page"], kind="stable")]
