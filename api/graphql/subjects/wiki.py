"""The wiki itself, and addresses on it."""

from strawberry import Parent

from api.graphql.context import Info
from api.graphql.declaring import about, attribute, field_of, output
from api.graphql.nodes import (
    Author,
    AuthorRoot,
    Page,
    PageRoot,
    Query,
    Revision,
    RevisionRoot,
    Wiki,
)
from api.graphql.scalars import Long
from graphmodel.history.site import Site
from queries.browsing.wiki import ScoredWiki, WikiSize, read_wiki, wiki_size


@output
class Namespace:
    """A namespace that the wiki lists."""

    id: int = about("Its number.")
    name: str = about("Its local name; empty for the main namespace.")


@output
class Size:
    """How much the graph holds."""

    pages: int = about("Pages, in all namespaces.")
    revisions: Long = about("Revisions.")
    authors: int = about("Accounts and addresses.")
    categories: int = about("Categories.")


for _name, _type, _path, _description in (
    ("name", str | None, "site.name", "The site's name."),
    ("url", str | None, "site.main_page_url", "The address of its main page."),
    ("language", str | None, "site.language", "Its language code."),
    ("phrase_length", int, "phrase_length", "Words in a phrase."),
    ("complete", bool, "complete", "False from the start of a load until one succeeds."),
    ("scores_stale", bool, "scores_stale", "Whether anything changed since the last scoring."),
    ("content_namespaces", list[int], "settings.namespaces", "Those whose pages are scored."),
    ("count_bots", bool, "settings.count_bots", "Whether bots' edits age and judge text."),
    ("attention", float, "settings.attention", "QuWi's weight for text far from an edit."),
):
    attribute(Wiki, _name, _type, f"wiki.{_path}", _description)


@field_of(Query, Wiki)
async def wiki(info: Info) -> ScoredWiki:
    """The wiki as a whole."""
    return await info.context.once(read_wiki)


@field_of(Wiki, Size)
async def size(info: Info) -> WikiSize:
    """How much of it the graph holds."""
    return await info.context.once(wiki_size)


@field_of(Wiki, list[Namespace])
def namespaces(scored: Parent[ScoredWiki]) -> list[Namespace]:
    """Its namespaces, by number."""
    listed = sorted(scored.wiki.site.namespaces.items())
    return [Namespace(id=number, name=name) for number, name in listed]


@field_of(Page, str | None, "url")
async def page_url(page: PageRoot, info: Info) -> str | None:
    """Its address on the wiki."""
    return (await _site(info)).page_url(page.title)


@field_of(Revision, str | None, "url")
async def revision_url(revision: RevisionRoot, info: Info) -> str | None:
    """Its address on the wiki."""
    return (await _site(info)).revision_url(revision.id)


@field_of(Author, str | None, "url")
async def author_url(author: AuthorRoot, info: Info) -> str | None:
    """Her user page or, with no account, her contributions. An imported author has neither."""
    return (await _site(info)).author_url(author.name, author.kind)


async def _site(info: Info) -> Site:
    return (await info.context.once(read_wiki)).wiki.site
