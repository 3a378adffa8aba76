"""Pages as they leave a source: whole, in order, and a handful at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from graphmodel.history.merging import in_order
from graphmodel.history.pages import Header, History, HistoryBuilder, Revision
from graphmodel.history.site import Site

BATCH_PAGES = 200
BATCH_REVISIONS = 2_000
BATCH_BYTES = 4 << 20

# Wikimedia's export writes the second where it does not know.
_NO_MODEL = (None, "error-no-model")


@dataclass(frozen=True, slots=True)
class Batch:
    source: str
    site: Site
    pages: list[History]
    """No page twice. Empty in a batch that only reports progress, or the end."""
    position: int
    """Bytes read so far, of the file as it is stored."""
    size: int | None
    last: bool
    """Whether the source ends here, and was read without error."""


class PageGatherer:
    """Gathers revisions into pages, and pages into groups of a batch's size.

    A page is held back until another begins, because scrapers repeat a page for every few
    revisions.
    """

    def __init__(self) -> None:
        self._groups: list[list[History]] = []
        self._group: dict[int, History] = {}
        self._revisions = self._bytes = 0
        self._builder = HistoryBuilder()
        self._whole = False

    def begin(self, header: Header) -> None:
        if self._builder.revisions and header.id != self._header.id:
            self.settle()
        self._part, self._whole = header, False

    def add(self, revision: Revision, text: bytes, model: str | None) -> None:
        # The newest revision knows the page's present title and model.
        if not self._builder.revisions or revision[:2] >= self._newest:
            self._newest: tuple[int, int] = revision[:2]
            self._header: Header = self._part
            self._model = model
        self._builder.add(revision, text)

    def end(self) -> None:
        self._whole = True

    def settle(self) -> None:
        """Expect no more of the page that is held back. If it broke off, drop it."""
        builder, self._builder = self._builder, HistoryBuilder()
        if not (self._whole and builder.revisions):
            return
        header = self._header
        if self._model != header.model and self._model not in _NO_MODEL:
            header = header._replace(model=str(self._model))
        if header.id in self._group:
            self.close_group()
        page = self._group[header.id] = in_order(builder.finish(header))
        self._revisions += len(page.revisions)
        self._bytes += sum(len(block.packed) for block in page.blocks)
        if (
            len(self._group) >= BATCH_PAGES
            or self._revisions >= BATCH_REVISIONS
            or self._bytes >= BATCH_BYTES
        ):
            self.close_group()

    def close_group(self) -> None:
        if self._group:
            self._groups.append(list(self._group.values()))
        self._group, self._revisions, self._bytes = {}, 0, 0

    def full_groups(self) -> Iterator[list[History]]:
        groups, self._groups = self._groups, []
        return iter(groups)

    def remaining_groups(self) -> Iterator[list[History]]:
        self.settle()
        self.close_group()
        return self.full_groups()
