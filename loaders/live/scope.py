"""Which of a wiki's pages are kept current."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import httpx

from graphmodel.errors import InputError, LimitError, NotFoundError
from graphmodel.history.site import CATEGORY
from loaders.live.address import title_in
from loaders.live.wiki import LiveWiki

MOST_EDITS_UNASKED = 1_000_000


@dataclass(frozen=True)
class Scope:
    whole_wiki: bool = False
    titles: frozenset[str] = frozenset()
    categories: frozenset[str] = frozenset()
    page_ids: frozenset[int] = frozenset()
    """It only grows, so that a page is still followed when it is moved, or leaves its category."""

    def __contains__(self, page_id: object) -> bool:
        return self.whole_wiki or page_id in self.page_ids

    def __or__(self, other: "Scope") -> "Scope":
        if self.whole_wiki or other.whole_wiki:
            return Scope(whole_wiki=True)
        return Scope(
            False,
            self.titles | other.titles,
            self.categories | other.categories,
            self.page_ids | other.page_ids,
        )

    def resolved(self, wiki: LiveWiki) -> "Scope":
        """With the pages to which its names lead now."""
        named = wiki.page_ids(self.titles) | wiki.page_ids(self.titles, of_targets=True)
        members = map(wiki.members, self.categories)
        return replace(self, page_ids=self.page_ids.union(named, *members))


def named_scope(
    wiki: LiveWiki, url: httpx.URL, titles: Iterable[str], categories: Iterable[str]
) -> Scope:
    """The options, and the page or category that the address shows, unless it is the main page."""
    site, titles, categories = wiki.site, [*titles], [*categories]
    if (shown := title_in(url, wiki.article_path)) and site.normal_title(shown) != wiki.main_page:
        namespace, _ = site.split_title(shown)
        if namespace >= 0:
            (categories if namespace == CATEGORY else titles).append(shown)
    for name in (*titles, *categories):
        if "|" in name or not name.strip():
            raise InputError(f"{name!r} is not a title. Give the option once for each title.")
    prefixed = (c if site.split_title(c)[0] == CATEGORY else f"Category:{c}" for c in categories)
    return Scope(
        titles=frozenset(map(site.normal_title, titles)),
        categories=frozenset(site.split_title(title)[1] for title in prefixed),
    )


def widened(wiki: LiveWiki, known: Scope | None, asked: Scope) -> Scope:
    """A sync adds to those before it. The first, if it names nothing, takes the whole wiki."""
    if known is None and asked == Scope():
        if wiki.edits > MOST_EDITS_UNASKED:
            raise LimitError(
                f"{wiki.site.name} has {wiki.edits:,} edits. Choose with --page or --category, "
                "or load its dump and then use --all."
            )
        return Scope(whole_wiki=True)
    known = known or Scope()
    _check_existence(wiki, asked.titles - known.titles, asked.categories - known.categories)
    return known | asked


def _check_existence(wiki: LiveWiki, titles: Iterable[str], categories: Iterable[str]) -> None:
    for title in sorted(titles):
        if not wiki.page_ids([title]):
            raise NotFoundError(f"{wiki.site.name} has no page “{title}”. Check its spelling.")
    for name in sorted(categories):
        if not wiki.members(name):
            raise NotFoundError(
                f"{wiki.site.name} has no pages in the category “{name}”. Check its spelling."
            )
