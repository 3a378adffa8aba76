"""What changes about people with no edit: their names, and whether they are bots."""

from collections.abc import Iterable, Mapping, Sequence

from graphmodel.database.connection import Graph
from loaders.writing.writer import Writer

_ACCOUNTS_NAMED = """
UNWIND $names AS name
MATCH (author:Author {name: name}) WHERE author.key > 0
RETURN collect(author.key) AS keys
"""

_RENAME = """
UNWIND $people AS person
MATCH (author:Author {key: person[0]}) WHERE author.name <> person[1]
SET author.name = person[1], author.named_at = datetime.fromepoch($time, 0)
RETURN count(*) AS changed
"""

_FLAG_BOTS = """
CALL () {
  MATCH (author:Author {flagged_bot: true}) WHERE NOT author.key IN $bots RETURN author
  UNION
  UNWIND $bots AS key
  MATCH (author:Author {key: key}) WHERE author.flagged_bot IS NULL RETURN author
}
SET author.flagged_bot = CASE WHEN author.key IN $bots THEN true END
RETURN count(*) AS changed
"""


def accounts_named(graph: Graph, names: Iterable[str]) -> list[int]:
    return list(graph.read(_ACCOUNTS_NAMED, names=list(names))[0]["keys"])


def update_people(writer: Writer, names: Mapping[int, str], bots: Sequence[int], time: int) -> None:
    with writer.transaction() as transaction:
        [renamed] = transaction.run(_RENAME, people=list(names.items()), time=time)
        [flagged] = transaction.run(_FLAG_BOTS, bots=bots)
        if renamed["changed"] or flagged["changed"]:
            writer.mark(scores_stale=True)
