"""Read a dump in this process, and say what is wrong with one that cannot be read."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from lxml.etree import ErrorTypes, XMLSyntaxError

from graphmodel.errors import InputError, LimitError, PhrasegraphError
from graphmodel.history.pages import History
from loaders.dumps.batches import Batch, PageGatherer
from loaders.dumps.compression import Contents, UnreadableError, open_contents
from loaders.dumps.document import REVISION_BYTES, Document, TooLargeError
from loaders.dumps.elements import ElementError
from loaders.dumps.shortcut import Shortcut
from loaders.dumps.sources import name_of

# A long page or a narrow filter fills no batch, and the progress bar should move all the same.
_PROGRESS_BYTES = 32 << 20
_LIMIT_CODES = (ErrorTypes.ERR_RESOURCE_LIMIT, ErrorTypes.ERR_ENTITY_LOOP)
_FETCH_AGAIN = "Download or export it again"


def read_dump(source: str, namespaces: Collection[int] | None = None) -> Iterator[Batch]:
    """The pages of a file, a URL or `-`. Bad input raises after the whole pages before it."""
    reading = _Reading(source, namespaces)
    try:
        with open_contents(source) as contents:
            yield from reading.batches(contents)
    except (ElementError, TooLargeError, UnreadableError, XMLSyntaxError) as error:
        raise reading.explained(error) from error


class _Reading:
    """One source, which may hold several documents end to end."""

    def __init__(self, source: str, namespaces: Collection[int] | None) -> None:
        self._source, self._namespaces = source, namespaces
        self._pages, self._shortcut = PageGatherer(), Shortcut()
        self._document = Document(self._pages, self._shortcut, namespaces)
        self._documents, self._bytes = 1, 0
        self._exhausted = False

    def batches(self, contents: Contents) -> Iterator[Batch]:
        def batches_of(groups: Iterable[list[History]]) -> list[Batch]:
            site = self._document.site
            return [
                Batch(self._source, site, pages, contents.position(), contents.size, last=False)
                for pages in groups
            ]

        reported = 0
        try:
            for chunk in self._shortened(contents.chunks):
                while chunk and (chunk := self._document.feed(chunk)):
                    yield from batches_of(self._pages.remaining_groups())
                    self._next_document()
                full = list(self._pages.full_groups())
                if full or self._bytes > reported + _PROGRESS_BYTES:
                    yield from batches_of(full or [[]])
                    reported = self._bytes
            self._exhausted = True
            self._document.close()
        except Exception:
            yield from batches_of(self._pages.remaining_groups())
            raise
        *others, last = batches_of(list(self._pages.remaining_groups()) or [[]])
        yield from others
        yield replace(last, position=contents.size or last.position, last=True)

    def _shortened(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        try:
            for chunk in chunks:
                self._bytes += len(chunk)
                yield self._shortcut.shorten(chunk)
        except UnreadableError:
            yield self._shortcut.rest()
            raise
        yield self._shortcut.rest()

    def _next_document(self) -> None:
        finished = self._document
        self._document = Document(self._pages, self._shortcut, self._namespaces)
        self._document.last_complete = finished.last_complete
        self._documents += 1

    def explained(self, error: Exception) -> PhrasegraphError:
        if isinstance(error, ElementError):
            return InputError(self._message(error.line, error.cause, error.remedy))
        if isinstance(error, UnreadableError):
            return InputError(self._message(None, str(error), _FETCH_AGAIN))
        if isinstance(error, XMLSyntaxError):
            return self._explained_syntax(error)
        cause = f"a revision or other element is past the limit of {REVISION_BYTES >> 20} MiB"
        return LimitError(self._message(None, cause, "Remove it from the dump"))

    def _explained_syntax(self, error: XMLSyntaxError) -> PhrasegraphError:
        opening = self._document.opening.decode("utf-8-sig", "replace").replace("\0", "").strip()
        detail = re.sub(r"(,? (use|try|see) (XML_|xml).*)?, line \d+, column \d+$", "", error.msg)
        remedy = "Correct it, or export the wiki again"
        if error.code in _LIMIT_CODES:  # type: ignore[attr-defined]
            cause = f"the XML is past a limit on nesting or entities ({detail})"
            return LimitError(self._message(error.lineno, cause, remedy))
        if not opening:
            return InputError(self._message(None, "it is empty", _FETCH_AGAIN))
        if not self._document.begun and not opening.lstrip("\ufffd").startswith("<"):
            cause = f"it begins with {opening.splitlines()[0][:60]!r}, not <mediawiki>"
            remedy = "Remove what precedes the XML, or unpack the file if it is an archive"
        elif not self._document.begun and "<mediawiki" not in opening:
            cause = f"this is not a MediaWiki dump: it begins with {opening[:40]!r}"
            remedy = "Use a file from Special:Export or dumpBackup.php"
        elif self._exhausted and not self._document.ended:
            cause, remedy = "the file ends early, with no closing </mediawiki>", _FETCH_AGAIN
        else:
            cause = f"the XML is malformed ({detail})"
        return InputError(self._message(error.lineno, cause, remedy))

    def _message(self, line: int | None, cause: str, remedy: str) -> str:
        document = self._document
        place = [
            name_of(self._source),
            f"document {self._documents}" if self._documents > 1 else "",
            f"line {line}" if line else "",
            f"in page “{document.title}”" if document.title else "",
        ]
        last = document.last_complete and f"; the last complete page is “{document.last_complete}”"
        message = f"{', '.join(filter(None, place))}: {cause}{last or ''}. {remedy}."
        return " ".join(message.splitlines())
