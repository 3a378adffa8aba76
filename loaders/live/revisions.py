"""Revisions with their text, as the same pages that a dump would give."""

from collections.abc import Iterator, Mapping, Sequence

from graphmodel.history.contributors import HIDDEN, contributor
from graphmodel.history.pages import Header, History, Revision, TextState, digest_of
from loaders.dumps.batches import PageGatherer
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


def fetch_pages(
    wiki: LiveWiki, headers: Mapping[int, Header], wanted: Mapping[int, Sequence[int]]
) -> Iterator[list[History]]:
    """Some revisions of each page. Yields after every request, though no page may be ready.

    A revision that has gone or moved meanwhile is left out: the log will tell of it.
    """
    pages, current = PageGatherer(), None
    pairs = ((page_id, revision_id) for page_id in wanted for revision_id in wanted[page_id])
    for some in wiki.handfuls(pairs):
        entries = _entries(wiki, [revision_id for _, revision_id in some])
        for pair in filter(entries.__contains__, some):
            if pair[0] != current:
                pages.begin(headers[current := pair[0]])
                pages.end()  # Nothing here can break off inside a page and go on.
            pages.add(*read_revision(entries[pair]), model=None)
        yield from list(pages.full_groups()) or [[]]
    yield from pages.remaining_groups()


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
