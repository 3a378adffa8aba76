"""Tell someone how far a source has been read. Cheap to import."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from loaders.dumps.batches import Batch


class Observer(Protocol):
    def passed(self, batch: "Batch") -> None: ...

    def stage(self, description: str) -> None: ...


def observed(batches: Iterable["Batch"], observer: Observer) -> Iterator["Batch"]:
    for batch in batches:
        observer.passed(batch)
        yield batch
