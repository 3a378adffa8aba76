"""Derive `RATED` from the stored ratings: one standing vote a reader, page and aspect."""

from collections.abc import Collection
from typing import Any

from graphmodel.database.connection import Transaction
from graphmodel.history.contributors import unregistered_key
from graphmodel.schema.declaration import Table
from graphmodel.schema.readers import RATED, READER
from loaders.scoring.readers import label_readers
from loaders.writing.masks import is_mask
from loaders.writing.statements import write
from loaders.writing.writer import Writer

# Votes are taken while a load runs, so they have a lock of their own, held until the commit.
_LOCK = "MERGE (lock:Lease {name: 'votes'}) DELETE lock"

_RATED_PAGES = """
MATCH (rating:Rating) WITH DISTINCT rating.revision AS id
MATCH (:Revision {id: id})-[:OF]->(page)
RETURN collect(DISTINCT page.id) AS pages
"""

_TAKE_RATINGS = """
UNWIND $pages AS id
MATCH (:Page {id: id})<-[:OF]-(revision)
MATCH (rating:Rating {revision: revision.id}) USING INDEX SEEK rating:Rating(revision)
CALL (revision) { MATCH (revision)<-[rated:RATED]-() DELETE rated }
OPTIONAL MATCH (known:Author {key: rating.account})
CALL (rating) {
  OPTIONAL MATCH (named:Author {name: rating.reader}) WHERE rating.account IS NULL
  RETURN named ORDER BY named.key DESC LIMIT 1
}
WITH id, rating, coalesce(known, named) AS author
OPTIONAL MATCH (author)-[:SAME_AS]->(main)
WITH id, rating, coalesce(main.key, author.key) AS person ORDER BY rating.cast_at, rating.revision
RETURN collect(rating {.*, page: id, person}) AS ratings
"""


def lock_votes(transaction: Transaction) -> None:
    transaction.run(_LOCK)


def settle_all_votes(writer: Writer) -> None:
    if pages := writer.run(_RATED_PAGES)[0]["pages"]:
        with writer.transaction() as transaction:
            lock_votes(transaction)
            settle_votes(transaction, pages)


def settle_votes(transaction: Transaction, pages: Collection[int]) -> None:
    [row] = transaction.run(_TAKE_RATINGS, pages=list(pages))
    latest = {(_voter(each), each["page"], each["aspect"]): each for each in row["ratings"]}
    standing = [(voter, rating) for (voter, *_), rating in latest.items() if "stars" in rating]
    voters = sorted({voter for voter, _ in standing}, key=lambda voter: voter[0])
    votes = [(key, r["revision"], r["stars"], r["aspect"]) for (key, _), r in standing]
    label_readers(transaction, [key for key, _ in voters])
    write(
        transaction,
        [
            Table.of_rows(READER, "key name", voters),
            Table.of_rows(RATED, "start end stars aspect", votes),
        ],
    )


def _voter(rating: dict[str, Any]) -> tuple[int, str | None]:
    """A key and, for someone who is no author, a name."""
    if rating["person"] is not None:
        return rating["person"], None
    # The wiki may have hidden the name of an account that has gone from the graph.
    if "account" in rating:
        return unregistered_key("former author", str(rating["account"])), None
    name = rating["reader"]
    return unregistered_key("reader", name), None if is_mask(name) else name
