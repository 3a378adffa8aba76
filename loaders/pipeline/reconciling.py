"""What stored pages become when a source's histories are merged into them, by revision id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from graphmodel.errors import InputError
from graphmodel.history.merging import merge
from graphmodel.history.pages import History
from graphmodel.history.site import Site
from graphmodel.text.links import redirect_target


@dataclass(frozen=True)
class Authority:
    """How far a source overrules the graph. By default it only adds and hides."""

    unhide: bool = False
    """Its revisions are the wiki's word, even where the graph has them hidden."""
    current: bool = False
    """Its titles and names hold, even if the graph has seen later revisions."""


ADDS_AND_HIDES = Authority()


def reconcile(
    stored: Mapping[int, History], histories: Sequence[History], authority: Authority
) -> dict[int, History | None]:
    """Every page that is touched, as it is to be; None if no revision is left to it."""
    pages: dict[int, History | None] = dict(stored)
    holders = {revision.id: page for page, h in stored.items() for revision in h.revisions}
    for history in histories:
        page, ids = history.header.id, {revision.id for revision in history.revisions}
        parts = [own] if (own := pages.get(page)) else []
        for other in sorted({holders.get(revision, page) for revision in ids} - {page}):
            if losing := pages[other]:
                _check_same_wiki(losing, history)
                pages[other] = without(losing, ids)
                if claimed := without(losing, {r.id for r in losing.revisions} - ids):
                    parts.append(claimed)
        if own:
            _check_same_wiki(own, history)
        pages[page] = _merged(parts, history, authority) if parts else history
        holders |= dict.fromkeys(ids, page)
    return pages


def without(history: History, ids: set[int]) -> History | None:
    if all(revision.id in ids for revision in history.revisions):
        return None
    rest = merge([history], without=ids)
    if history.revisions[-1].id in ids and history.header.redirect:
        # If the text that goes made the page a redirect, the text that is left decides anew.
        [text] = history.texts([len(history.revisions) - 1])
        if redirect_target(text.decode(), Site(), declared=False):
            return replace(rest, header=rest.header._replace(redirect=None))
    return rest


def _merged(parts: list[History], history: History, authority: Authority) -> History:
    merged = merge([*parts, history], unhide=authority.unhide)
    return replace(merged, header=history.header) if authority.current else merged


def _check_same_wiki(stored: History, history: History) -> None:
    """A dump need not name its wiki, but two wikis soon disagree on what a revision id means."""
    known = {revision.id: revision for revision in stored.revisions}
    for new in history.revisions:
        old = known.get(new.id)
        if old and old.timestamp != new.timestamp and old.digest != new.digest:
            raise InputError(
                f"revision {new.id} of “{history.header.title}” is not the revision {old.id} "
                f"that the graph has in “{stored.header.title}”, so this is another wiki. "
                "Give it its own graph with --home FOLDER."
            )
