"""What the elements of a dump mean, in every schema from 0.3 to 0.11."""

from datetime import UTC, datetime
from typing import cast

from lxml import etree
from lxml.etree import _Element as Element

from graphmodel.history.contributors import HIDDEN, UNKNOWN, Contributor, contributor
from graphmodel.history.pages import Header, Revision, TextState, digest_of
from graphmodel.history.site import Site

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# The SHA-1 of the empty text, in MediaWiki's base 36 and in the scrapers' hexadecimal.
_EMPTY_HASHES = ("phoiac9h4m842xq45sp7s6u21eteeq1", "da39a3ee5e6b4b0d3255bfef95601890afd80709")
_LARGEST_ID = (1 << 63) - 1


class ElementError(Exception):
    """An element cannot be used. The catcher knows the file and the page."""

    def __init__(
        self, element: Element, cause: str, remedy: str = "Correct it, or export the wiki again"
    ) -> None:
        self.line = cast("int | None", element.sourceline)
        self.cause, self.remedy = cause, remedy


class Vocabulary:
    """Reads the elements of one document, whose XML namespace varies with its schema."""

    def __init__(self, root: Element) -> None:
        self.prefix = root.tag.removesuffix("mediawiki")
        self.site = Site(language=root.get(_LANGUAGE))
        self.has_text = False
        self._revision_tags = self._tags(
            "id parentid timestamp contributor comment minor model text"
        )
        self._contributor_tags = self._tags("username ip id")
        self._header_tags = self._tags("title ns id redirect revision")

    def _tags(self, names: str) -> list[str]:
        return [self.prefix + name for name in names.split()]

    def read_site(self, siteinfo: Element) -> None:
        def field(name: str) -> str | None:
            return (siteinfo.findtext(self.prefix + name) or "").strip() or None

        self.site = Site(
            name=field("sitename"),
            database=field("dbname"),
            url=field("base"),
            language=self.site.language,
            capitalises_titles=field("case") != "case-sensitive",
            namespaces={
                _number(namespace, namespace.get("key")): (namespace.text or "").strip()
                for namespace in siteinfo.iter(self.prefix + "namespace")
            },
        )

    def header(self, page: Element) -> Header:
        title_tag, namespace_tag, id_tag, redirect_tag, revision_tag = self._header_tags
        title, namespace, page_id, redirect = "", None, 0, None
        for child in page:
            tag = child.tag
            if tag == title_tag:
                title = (child.text or "").strip()
            elif tag == namespace_tag and child.text:
                namespace = _number(child, child.text)
            elif tag == id_tag:
                page_id = _number(child, child.text)
            elif tag == redirect_tag:
                redirect = child.get("title") or child.text or ""
            elif tag == revision_tag:
                break
        if not title:
            raise ElementError(page, "a page has no title")
        if page_id <= 0:
            raise _no_id(page, f"the page “{title}”")
        if namespace is None:
            namespace = self.site.split_title(title)[0]
        return Header(page_id, title, namespace, redirect)

    def revision(self, element: Element) -> tuple[Revision, bytes, str | None]:
        """A revision, the text of its main slot, and its content model."""
        children = {child.tag: child for child in element}
        number, parent, time, who, comment, minor, model, body = map(
            children.get, self._revision_tags
        )
        if number is None or (revision_id := _number(number, number.text)) <= 0:
            raise _no_id(element, "a revision")
        parent_id = 0 if parent is None else _number(parent, parent.text)
        comment_hidden = comment is not None and comment.get("deleted") is not None
        text, state = self._text(body, element)
        revision = Revision(
            _seconds(element, None if time is None else time.text),
            revision_id,
            parent_id if parent_id > 0 else None,
            UNKNOWN if who is None else self._contributor(who),
            None if comment is None or comment_hidden else comment.text,
            comment_hidden,
            minor is not None,
            state,
            len(text),
            digest_of(text),
        )
        return revision, text, None if model is None else model.text

    def _contributor(self, element: Element) -> Contributor:
        if element.get("deleted") is not None:
            return HIDDEN
        name_tag, address_tag, id_tag = self._contributor_tags
        name, user_id = "", 0
        for child in element:
            tag = child.tag
            if tag == id_tag:
                user_id = _number(child, child.text)
            elif tag in (name_tag, address_tag):
                name = name or (child.text or "").strip()
        return contributor(name, user_id)

    def _text(self, body: Element | None, revision: Element) -> tuple[bytes, TextState]:
        if body is None:
            return b"", TextState.MISSING
        if body.get("deleted") is not None:
            return b"", TextState.HIDDEN
        # This copies the parser's own UTF-8, where `body.text` would decode it.
        if text := etree.tostring(body, method="text", encoding="utf-8", with_tail=False):
            self.has_text = True
            return text, TextState.PRESENT
        size = _number(body, body.get("bytes") or "-1")
        points_elsewhere = size != 0 and (body.get("id") or body.get("location"))
        if points_elsewhere and not self.has_text:
            raise ElementError(
                body,
                "this is a stub dump, which lists revisions without their text",
                "Use the full-history file (pages-meta-history)",
            )
        # The revision's own hash covers every slot, so it counts only where no size is given.
        sha1 = body.get("sha1") or (size < 0 and revision.findtext(self.prefix + "sha1"))
        return b"", TextState.MISSING if points_elsewhere else state_of_empty(size, sha1 or None)


def state_of_empty(size: int | None, sha1: str | None) -> TextState:
    """Whether a text that came empty is so, by the size and hash that came with it."""
    lost = (size or 0) > 0 or (sha1 and sha1 not in _EMPTY_HASHES)
    return TextState.MISSING if lost else TextState.PRESENT


def _number(element: Element, text: str | None) -> int:
    try:
        number = int(text or 0)
    except ValueError:
        pass
    else:
        if -_LARGEST_ID <= number <= _LARGEST_ID:
            return number
    name = etree.QName(element).localname
    raise ElementError(element, f"<{name}> has {text!r:.40} where a 64-bit number belongs")


def _seconds(revision: Element, text: str | None) -> int:
    try:
        time = datetime.fromisoformat((text or "").strip())
    except ValueError:
        cause = f"a revision's timestamp is {text or ''!r:.40}, not like 2025-03-01T12:00:00Z"
        raise ElementError(revision, cause) from None
    return int((time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp())


def _no_id(element: Element, what: str) -> ElementError:
    return ElementError(element, f"{what} has no id", "Export the wiki again, with ids")
