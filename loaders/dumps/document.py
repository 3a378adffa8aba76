"""One XML document, parsed as its bytes arrive and forgotten as it is read."""

from collections.abc import Collection, Iterator
from typing import cast

from lxml import etree
from lxml.etree import _Element as Element

from graphmodel.history.site import Site
from loaders.dumps.batches import PageGatherer
from loaders.dumps.elements import ElementError, Vocabulary
from loaders.dumps.shortcut import MARK, Shortcut

REVISION_BYTES = 32 << 20
"""The most XML that one revision, or anything between two, may take."""

_END_TAG = b"</mediawiki>"
_WATCHED = ("mediawiki", "siteinfo", "page", "revision", "upload", "logitem")


class TooLargeError(Exception):
    """More than `REVISION_BYTES` arrived and completed nothing."""


class Document:
    """Hands the pages of one <mediawiki> element to a gatherer."""

    def __init__(
        self, pages: PageGatherer, shortcut: Shortcut, namespaces: Collection[int] | None
    ) -> None:
        self._pages, self._shortcut, self._namespaces = pages, shortcut, namespaces
        # libxml2's own limit on a text is smaller than Wikipedia's largest revisions.
        self._parser = etree.XMLPullParser(
            events=("end",),
            tag=[f"{{*}}{name}" for name in _WATCHED],
            huge_tree=True,
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
        )
        self._root: Element | None = None
        self._page: Element | None = None
        self._wanted = self._has_log = False
        self._unfinished_bytes = 0
        self._recent = (b"", b"")
        self.opening = b""
        self.ended = False
        self.title: str | None = None
        """Of the page being read."""
        self.last_complete: str | None = None

    @property
    def begun(self) -> bool:
        return self._root is not None

    @property
    def site(self) -> Site:
        return self._vocabulary.site if self.begun else Site()

    def feed(self, chunk: bytes) -> bytes:
        """Read more of the document. Returns whatever follows its end."""
        self.opening = self.opening or chunk[:400]
        self._recent = self._recent[1], chunk
        self._unfinished_bytes += len(chunk)
        try:
            self._parser.feed(chunk)
        except etree.XMLSyntaxError:
            self._read_finished_elements()
            _, end_tag, rest = b"".join(self._recent).partition(_END_TAG)
            if self.ended and end_tag:
                return rest.lstrip()
            raise
        self._read_finished_elements()
        if self._unfinished_bytes > REVISION_BYTES + len(chunk):
            raise TooLargeError
        self._forget()
        return b""

    def close(self) -> None:
        # If this fails, lxml reports the end of elements that never ended: leave those unread.
        root = self._parser.close()
        if not self.begun:
            self._begin(root)
        self._read_finished_elements()

    def _read_finished_elements(self) -> None:
        for _, element in cast("Iterator[tuple[str, Element]]", self._parser.read_events()):
            self._unfinished_bytes = 0
            if self._root is None:
                self._begin(element.getroottree().getroot())
            tag = element.tag
            if tag == self._revision_tag:
                self._read_revision(element)
            elif tag == self._page_tag:
                self._end_page(element)
            else:
                self._read_other(element)
        if self._has_log and self.last_complete is None and self._root is not None:
            cause = "this is a log dump, which has no pages"
            raise ElementError(self._root, cause, "Use the full-history file (pages-meta-history)")

    def _begin(self, root: Element) -> None:
        if (name := root.tag.rpartition("}")[2]) != "mediawiki":
            cause = f"this is not a MediaWiki dump: it begins with <{name}>, not <mediawiki>"
            raise ElementError(root, cause, "Use a file from Special:Export or dumpBackup.php")
        if root.getroottree().docinfo.internalDTD is not None:
            cause = "it has a DOCTYPE, which no dump does, and so could declare entities"
            raise ElementError(root, cause, "Remove the DOCTYPE")
        self._root, self._vocabulary = root, Vocabulary(root)
        self._revision_tag = self._vocabulary.prefix + "revision"
        self._page_tag = self._vocabulary.prefix + "page"

    def _read_revision(self, element: Element) -> None:
        if (page := element.getparent()) is not self._page and page is not None:
            self._begin_page(page)
        if run := self._shortcut.runs.get(element.get(MARK)):
            self._vocabulary.has_text = True
        if self._wanted:
            for revision, text, model in run or [self._vocabulary.revision(element)]:
                self._pages.add(revision, text, model)

    def _begin_page(self, page: Element) -> None:
        if page.tag != self._page_tag:
            raise ElementError(page, "a <revision> is not directly inside a <page>")
        if page.getparent() is not self._root:
            outer = next(page.iterancestors(self._page_tag), None)
            if outer is None:
                raise ElementError(page, "a <page> is not directly inside <mediawiki>")
            self.title = self.title or outer.findtext(self._vocabulary.prefix + "title")
            raise ElementError(page, "a <page> starts inside another, as when a scraper resumes")
        header = self._vocabulary.header(page)
        self._page, self.title = page, header.title
        self._wanted = self._namespaces is None or header.namespace in self._namespaces
        if self._wanted:
            self._pages.begin(header)

    def _end_page(self, page: Element) -> None:
        if page is self._page:
            if self._wanted:
                self._pages.end()
            self._page, self.title, self.last_complete = None, None, self.title

    def _read_other(self, element: Element) -> None:
        name = element.tag.removeprefix(self._vocabulary.prefix)
        if element is self._root:
            self.ended = True
        elif name == "siteinfo":
            self._vocabulary.read_site(element)
        elif name == "logitem":
            self._has_log = True
        elif name == "upload":
            del element[:]

    def _forget(self) -> None:
        """Free what has been read. The parser is still adding to the last child at each level."""
        if self._root is not None:
            del self._root[:-1]
        if self._page is not None:
            del self._page[:-1]
