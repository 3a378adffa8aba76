"""Revisions with their text, as the same pages that a dump would give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from graphmodel.history.contributors import HIDDEN, contributor
from graphmodel.history.pages import History, Revision, TextState, digest_of
from loaders.dumps.batches import Batch, PageGatherer
from loaders.dumps.elements import state_of_empty
from loaders.live.client import Json
from loaders.live.wiki import LiveWiki, seconds

# The hash is asked for because its flag tells of hidden text without the text being sent.
PROPERTIES = "ids|timestamp|flags|user|userid|comment|size|sha1"


def read_revision(entry: Json) -> tuple[Revision, bytes]:
    """A privileged account is sent what is hidden as well as the flag, so the flag decides."""
    slot = entry.get("slots", {}).get("main", {})
    text, state = b"", TextState.MISSING
    if entry.get("sha1hidden") or slot.get("texthidden"):
        state = TextState.HIDDEN
    elif "content" in slot:
        text = slot["content"].encode()
        state = TextState.PRESENT if text else state_of_empty(slot.get("size"), None)
    comment_hidden = bool(entry.get("commenthidden"))
    revision = Revision(
        seconds(entry["timestamp"]),
        entry["revid"],
        entry.get("parentid") or None,
        HIDDEN
        if entry.get("userhidden")
        else contributor(entry.get("user"), entry.get("userid", 0)),
        None if comment_hidden else entry.get("comment") or None,
        comment_hidden,
        bool(entry.get("minor")),
        state,
        len(text),
        digest_of(text),
    )
    return revision, text


def fetch_pages(wiki: LiveWiki, wanted: Mapping[int, Sequence[int]]) -> Iterator[Batch]:
    """These revisions of each page. One that has gone or moved is left out: the log will tell."""
    headers, pages = wiki.headers(wanted), PageGatherer()
    pairs = [(page, revision) for page in wanted if page in headers for revision in wanted[page]]
    fetched, current = 0, None

    def batches(groups: Iterable[list[History]]) -> Iterator[Batch]:
        source = str(wiki.client.api)
        return (Batch(source, wiki.site, each, fetched, len(pairs), last=False) for each in groups)

    for some in wiki.handfuls(pairs):
        entries = _entries(wiki, [revision for _, revision in some])
        for page, revision in filter(entries.__contains__, some):
            if page != current:
                pages.begin(headers[current := page])
                pages.end()  # A failure here drops the gatherer, so no page can break off.
            pages.add(*read_revision(entries[page, revision]), model=None)
        fetched += len(some)
        if fetched < len(pairs):
            yield from batches(list(pages.full_groups()) or [[]])
    yield from batches(pages.remaining_groups())


def _entries(wiki: LiveWiki, revision_ids: list[int]) -> dict[tuple[int, int], Json]:
    pages = wiki.client.items(
        "pages",
        prop="revisions",
        revids=revision_ids,
        rvslots="main",
        rvprop=f"{PROPERTIES}|slotsize|content",
    )
    return {
        (page["pageid"], entry["revid"]): entry
        for page in pages
        for entry in page.get("revisions", ())
    }
