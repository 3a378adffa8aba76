"""Page histories as MediaWiki would export them, for the demo wiki, tests and benchmarks."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from numpy import base_repr

from graphmodel.history.contributors import Contributor, Kind
from graphmodel.history.site import Site
from graphmodel.times import iso_time

_SCHEMA = "http://www.mediawiki.org/xml/export-0.11/"
_REDIRECT = re.compile(r"#REDIRECT\s*\[\[([^\]|#]+)", re.IGNORECASE)


class ExportRevision(NamedTuple):
    id: int
    timestamp: int
    """Seconds since 1970, UTC."""
    contributor: Contributor
    text: str | None
    """None if the wiki has hidden it."""
    comment: str | None = None
    minor: bool = False


class ExportPage(NamedTuple):
    title: str
    """With its prefix, which decides the namespace."""
    id: int
    revisions: Sequence[ExportRevision]
    """Each is the parent of the next. The page is a redirect if the last one's text says so."""


def render_dump(site: Site, pages: Iterable[ExportPage]) -> bytes:
    return "".join(_dump(site, pages)).encode()


def write_dump(path: Path, site: Site, pages: Iterable[ExportPage]) -> Path:
    """Write the dump a revision at a time, and return its path."""
    with path.open("wb") as file:
        file.writelines(part.encode() for part in _dump(site, pages))
    return path


def _dump(site: Site, pages: Iterable[ExportPage]) -> Iterator[str]:
    language = f" xml:lang={quoteattr(site.language)}" if site.language else ""
    yield f'<mediawiki xmlns="{_SCHEMA}" version="0.11"{language}>\n'
    yield from _site(site)
    for page in pages:
        yield from _page(site, page)
    yield "</mediawiki>\n"


def _site(site: Site) -> Iterator[str]:
    case = "first-letter" if site.capitalises_titles else "case-sensitive"
    yield "  <siteinfo>\n"
    yield _fields(4, sitename=site.name, dbname=site.database, base=site.url, case=case)
    yield "    <namespaces>\n"
    for number, name in sorted(site.namespaces.items()):
        yield f'      <namespace key="{number}" case="{case}">{_escaped(name)}</namespace>\n'
    yield "    </namespaces>\n  </siteinfo>\n"


def _page(site: Site, page: ExportPage) -> Iterator[str]:
    title, page_id, revisions = page
    yield "  <page>\n"
    yield _fields(4, title=title, ns=site.split_title(title)[0], id=page_id)
    if revisions and (redirect := _REDIRECT.match(revisions[-1].text or "")):
        yield f"    <redirect title={quoteattr(site.normal_title(redirect[1]))} />\n"
    parent_id = None
    for revision in revisions:
        yield from _revision(revision, parent_id)
        parent_id = revision.id
    yield "  </page>\n"


def _revision(revision: ExportRevision, parent_id: int | None) -> Iterator[str]:
    yield "    <revision>\n"
    yield _fields(6, id=revision.id, parentid=parent_id, timestamp=iso_time(revision.timestamp))
    yield _contributor(revision.contributor)
    if revision.minor:
        yield "      <minor />\n"
    yield _fields(
        6, comment=revision.comment, origin=revision.id, model="wikitext", format="text/x-wiki"
    )
    yield _text(revision.text)
    yield "    </revision>\n"


def _contributor(contributor: Contributor) -> str:
    if contributor.kind is Kind.HIDDEN:
        return '      <contributor deleted="deleted" />\n'
    if contributor.kind is Kind.IP:
        fields = _fields(8, ip=contributor.name)
    else:
        fields = _fields(8, username=contributor.name or "", id=max(contributor.key, 0))
    return f"      <contributor>\n{fields}      </contributor>\n"


def _text(text: str | None) -> str:
    if text is None:
        return '      <text deleted="deleted" />\n      <sha1 />\n'
    data = text.encode()
    sha1 = base_repr(int.from_bytes(hashlib.sha1(data).digest()), 36).lower().zfill(31)
    attributes = f'bytes="{len(data)}" sha1="{sha1}" xml:space="preserve"'
    return f"      <text {attributes}>{_escaped(text)}</text>\n{_fields(6, sha1=sha1)}"


def _fields(indent: int, **values: str | int | None) -> str:
    return "".join(
        f"{' ' * indent}<{name}>{_escaped(str(value))}</{name}>\n"
        for name, value in values.items()
        if value is not None
    )


def _escaped(text: str) -> str:
    # A parser would read a bare carriage return as a line feed.
    return escape(text, {"\r": "&#13;"})
