"""Lists of a wiki's revisions without their text: 500 to a request, where texts come 50."""

from array import array
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from graphmodel.history.contributors import HIDDEN
from graphmodel.history.pages import TextState, digest_of
from loaders.live.client import Json
from loaders.live.revisions import PROPERTIES, read_revision
from loaders.live.wiki import LiveWiki


class Facts(NamedTuple):
    """What can change about a revision once it is saved."""

    timestamp: int
    parent_id: int | None
    author: int
    hidden: list[str]
    has_text: bool

    def fingerprint(self) -> int:
        return digest_of(repr(tuple(self._replace(hidden=sorted(self.hidden)))).encode())


@dataclass(slots=True)
class Listing:
    title: str
    # Three numbers to a revision, so that millions fit in memory.
    _rows: "array[int]" = field(default_factory=lambda: array("q"))

    def add(self, revision_id: int, facts: Facts) -> None:
        self._rows.extend((facts.timestamp, revision_id, facts.fingerprint()))

    def fingerprints(self) -> dict[int, int]:
        """By revision id, in the page's order."""
        rows = zip(self._rows[::3], self._rows[1::3], self._rows[2::3], strict=True)
        return {revision_id: fingerprint for _, revision_id, fingerprint in sorted(rows)}


class Survey:
    """The revisions that the wiki has listed, and the present names of their authors."""

    def __init__(self, wiki: LiveWiki) -> None:
        self._wiki = wiki
        self.pages: dict[int, Listing] = {}
        self.whole: set[int] = set()
        """The pages whose whole history was asked for, whether or not they exist."""
        self.names: dict[int, str] = {}

    def list_wiki(self, since: int | None = None, only: Container[int] | None = None) -> None:
        window = {} if since is None else {"arvstart": since}
        for page in self._wiki.client.items(
            "allrevisions",
            list="allrevisions",
            arvprop=PROPERTIES,
            arvdir="newer",
            arvlimit="max",
            **window,
        ):
            if only is None or page["pageid"] in only:
                self._note(page)
        if since is None:
            self.whole |= self.pages.keys()

    def list_pages(self, page_ids: Iterable[int]) -> None:
        for page_id in sorted(set(page_ids) - self.whole):
            self.pages.pop(page_id, None)
            self.whole.add(page_id)
            for page in self._wiki.client.items(
                "pages",
                prop="revisions",
                pageids=page_id,
                rvprop=PROPERTIES,
                rvdir="newer",
                rvlimit="max",
            ):
                if page.get("revisions"):
                    self._note(page)

    def _note(self, page: Json) -> None:
        listing = self.pages.setdefault(page["pageid"], Listing(""))
        listing.title = self._wiki.title(page)
        for entry in page["revisions"]:
            revision, _ = read_revision(entry)
            author = revision.contributor
            flags = {
                "text": revision.state is TextState.HIDDEN,
                "author": author == HIDDEN,
                "comment": revision.comment_hidden,
            }
            hidden = [name for name in flags if flags[name]]
            has_text = entry.get("size", 0) > 0 and not flags["text"]
            facts = Facts(revision.timestamp, revision.parent_id, author.key, hidden, has_text)
            listing.add(revision.id, facts)
            if author.key > 0 and author.name:
                self.names[author.key] = author.name
