"""The `Reader` label, which a person has for as long as she has read or rated anything."""

from collections.abc import Iterable

from graphmodel.database.connection import Transaction
from loaders.writing.writer import Writer

_LABEL = """
UNWIND $keys AS key
MATCH (author:Author {key: key}) USING INDEX SEEK author:Author(key)
WHERE NOT author:Reader
SET author:Reader
"""

_SWEEP = """
MATCH (reader:Reader)
WHERE reader.key IS NOT NULL AND NOT EXISTS { (reader)-[:READ|RATED]->() }
REMOVE reader:Reader
WITH reader WHERE NOT reader:Author
DETACH DELETE reader
"""


def label_readers(transaction: Transaction, keys: Iterable[int]) -> None:
    """Make readers of those of these people who are authors."""
    transaction.run(_LABEL, keys=list(keys))


def sweep_readers(writer: Writer) -> None:
    writer.run(_SWEEP)
