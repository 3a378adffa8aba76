"""People are renamed, and a dump gives each her latest name. So the newest source decides."""

from loaders.dumps.batches import Batch
from loaders.writing.writer import Writer

_RENAME = """
WITH datetime.fromepoch($newest, 0) AS newest
UNWIND $people AS person
MATCH (author:Author {key: person[0]}) USING INDEX SEEK author:Author(key)
WHERE $current OR author.named_at IS NULL OR author.named_at <= newest
SET author.name = person[1], author.kind = person[2], author.named_at = newest
"""
_PEOPLE_AT_ONCE = 50_000


class Names:
    """The accounts of one source. How new it is shows only at its end."""

    def __init__(self) -> None:
        self._people: dict[int, tuple[int, str | None, str]] = {}
        self._newest = 0

    def note(self, batch: Batch) -> None:
        for history in batch.pages:
            self._newest = max(self._newest, history.revisions[-1].timestamp)
            for key, name, kind in {revision.contributor for revision in history.revisions}:
                if key > 0:
                    self._people[key] = key, name, kind.value

    def write(self, writer: Writer, *, current: bool) -> None:
        people = list(self._people.values())
        for start in range(0, len(people), _PEOPLE_AT_ONCE):
            some = people[start : start + _PEOPLE_AT_ONCE]
            writer.run(_RENAME, people=some, newest=self._newest, current=current)
