"""People are renamed, and a dump gives each her latest name. So the newest source decides."""

from graphmodel.arrays import batched
from graphmodel.history.contributors import Contributor
from loaders.dumps.batches import Batch
from loaders.writing.writer import Writer

_RENAME = """
UNWIND $people AS person
MATCH (author:Author {key: person[0]}) USING INDEX SEEK author:Author(key)
WITH author, person, datetime.fromepoch(person[3], 0) AS newest
WHERE $current OR author.named_at IS NULL OR author.named_at <= newest
WITH *, author.name <> person[1] OR author.kind <> person[2] AS renamed
SET author.name = person[1], author.kind = person[2], author.named_at = newest
RETURN sum(toInteger(renamed)) AS renamed
"""
_PEOPLE_AT_ONCE = 50_000


class Names:
    """The accounts of some sources. How new a source is shows only at its end."""

    def __init__(self) -> None:
        self._dated: dict[int, tuple[int, str | None, str, int]] = {}
        self._open: dict[int, Contributor] = {}
        self._newest = 0

    def note(self, batch: Batch) -> None:
        for history in batch.pages:
            self._newest = max(self._newest, history.revisions[-1].timestamp)
            self._open.update((r.contributor.key, r.contributor) for r in history.revisions)
        if batch.last:
            self._end_source()

    def write(self, writer: Writer, *, current: bool) -> None:
        self._end_source()
        for people in batched(list(self._dated.values()), _PEOPLE_AT_ONCE):
            with writer.transaction() as transaction:
                # A name can make a bot, or match a row of the people file.
                if transaction.run(_RENAME, people=people, current=current)[0]["renamed"]:
                    writer.mark(scores_stale=True)

    def _end_source(self) -> None:
        for key, name, kind in self._open.values():
            if key > 0 and (key not in self._dated or self._dated[key][-1] <= self._newest):
                self._dated[key] = key, name, kind.value, self._newest
        self._open, self._newest = {}, 0
