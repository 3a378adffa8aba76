"""The way in from Python: an `mwxml.Dump`, or any selection of its pages."""

from collections.abc import Iterable, Iterator
from typing import Any

from mwxml.errors import MalformedXML

from graphmodel.errors import InputError
from graphmodel.history.contributors import HIDDEN, UNKNOWN, Contributor, contributor
from graphmodel.history.pages import Header, History, Revision, TextState, digest_of
from graphmodel.history.site import MAIN, Site
from loaders.dumps.batches import Batch, PageGatherer
from loaders.dumps.elements import state_of_empty

SOURCE = "mwxml"


def read_mwxml(dump_or_pages: Iterable[Any], site_info: Any = None) -> Iterator[Batch]:
    """Batches as `read_dump` gives them. Pages alone name no wiki: pass the dump's `site_info`."""
    site = _site(site_info or getattr(dump_or_pages, "site_info", None))
    pages, title, has_text = PageGatherer(), None, False

    def batches_of(groups: Iterable[list[History]]) -> Iterator[Batch]:
        nonlocal has_text
        for group in groups:
            has_text = has_text or _has_text(group)
            yield Batch(SOURCE, site, group, 0, None, last=False)

    try:
        for page in dump_or_pages:
            title = _gather(page, site, pages)
            yield from batches_of(pages.full_groups())
    except (MalformedXML, SyntaxError, ValueError) as error:
        yield from batches_of(pages.remaining_groups())
        place = f" after the page “{title}”" if title else ""
        cause = str(error).partition("\n")[0]
        raise InputError(f"mwxml cannot be read{place} ({cause}). Load the file itself.") from error
    yield from batches_of(pages.remaining_groups())
    yield Batch(SOURCE, site, [], 0, None, last=True)


def _has_text(pages: list[History]) -> bool:
    """mwxml drops what marks a stub dump, which then shows only by lacking every text."""
    revisions = [revision for page in pages for revision in page.revisions]
    if any(revision.size for revision in revisions):
        return True
    if any(revision.state is TextState.MISSING for revision in revisions):
        raise InputError(
            "mwxml's pages have no text, as in a stub dump. "
            "Use the full-history file (pages-meta-history)."
        )
    return False


def _site(info: Any) -> Site:
    if info is None:
        return Site()
    return Site(
        name=info.name,
        database=info.dbname,
        url=info.base,
        capitalises_titles=info.case != "case-sensitive",
        namespaces={namespace.id: namespace.name or "" for namespace in info.namespaces or ()},
    )


def _gather(page: Any, site: Site, pages: PageGatherer) -> str:
    if not hasattr(page, "title"):
        raise ValueError("it holds log items, not pages")
    if not page.id:
        raise ValueError(f"the page “{page.title}” has no id")
    title: str = page.title
    # Where the dump has no <ns>, mwxml takes the prefix off the title.
    prefix = site.namespaces.get(page.namespace)
    if page.namespace != MAIN and prefix and site.split_title(title)[0] != page.namespace:
        title = f"{prefix}:{title}"
    pages.begin(Header(page.id, title, page.namespace, page.redirect))
    for source in page:
        pages.add(*_revision(source), source.model)
    pages.end()
    return title


def _revision(source: Any) -> tuple[Revision, bytes]:
    if not (source.id and source.timestamp):
        raise ValueError("a revision has no id or no timestamp")
    text = b"" if source.deleted.text else (source.text or "").encode()
    if source.deleted.text:
        state = TextState.HIDDEN
    elif text:
        state = TextState.PRESENT
    else:
        state = state_of_empty(source.bytes, source.sha1 if source.bytes is None else None)
    revision = Revision(
        timestamp=source.timestamp.unix(),
        id=source.id,
        parent_id=source.parent_id if (source.parent_id or 0) > 0 else None,
        contributor=HIDDEN if source.deleted.user else _contributor(source.user),
        comment=source.comment,
        comment_hidden=bool(source.deleted.comment),
        minor=bool(source.minor),
        state=state,
        size=len(text),
        digest=digest_of(text),
    )
    return revision, text


def _contributor(user: Any) -> Contributor:
    # mwxml turns an empty name into "None".
    if user is None or (user.text == "None" and (user.id or 0) <= 0):
        return UNKNOWN
    return contributor(user.text, user.id or 0)
