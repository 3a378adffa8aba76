"""Who wrote what: word by word, and rolled up as far as the whole wiki."""

from typing import Annotated

from strawberry import Parent

from api.graphql.budget import SLOW, TEXT
from api.graphql.connections import After, First, connection
from api.graphql.context import Info
from api.graphql.declaring import about, argument, choice, costs, field_of, output
from api.graphql.nodes import Author, Category, CategoryRoot, Page, Query, Revision, Wiki, link
from api.graphql.scalars import Long
from api.graphql.texts import ByLevel, TextRoot, add_passage_fields, field_of_text, text_of
from graphmodel.choices import Method
from queries.attribution import find as finding
from queries.attribution import words as queries
from queries.attribution.shares import category_shares, wiki_shares
from queries.browsing.pages import page_titled
from queries.listing import Listing, Window, window_of
from queries.records import Timestamp

choice(Method, "`TRACKED` follows each word through the edits. `PHRASE` is the paper's rule.")

ByMethod = Annotated[Method, argument("How words are credited.")]
Namespaces = Annotated[list[int] | None, argument("Whose pages count; by default, content ones.")]
Attributed = Parent[queries.Attribution]


@output
class Share:
    """One account's part of a text."""

    words: Long = about("Words that are hers.")
    share: float = about("Their share of all the words.")


@output
class Attribution:
    """The origin of every word of a revision, as parallel lists."""

    method: Method = about("How the words are credited.")
    text: str = about("The wikitext.")
    words: list[str] = about("Each word as it is written.")
    starts: list[int] = about("Where each starts in the text, in Unicode code points.")
    ends: list[int] = about("Where each ends.")
    origins: list[Long] = about("The id of the revision that has the credit for each.")
    written_at: list[Timestamp] = about("When that revision was saved.")
    authors: list[Share] = about("Everyone's share, the largest first.")


@output
class AttributedPart:
    """A sentence, paragraph, section or page, and who wrote it."""

    authors: list[Share] = about("Everyone's share of it, the largest first.")


@output
class WordEvent:
    """A revision at which some words came or went."""

    present: bool = about("True if it wrote or restored them, false if it removed them.")


@output
class Occurrence:
    """The life of some words on one page."""

    alive: bool = about("Whether the page's latest readable text has them.")
    events: list[WordEvent] = about("Each time that they came or went, oldest first.")


add_passage_fields(AttributedPart)
link(Share, "author", Author, "author_key", "Null for all hidden and unknown authors together.")
link(Attribution, "revision", Revision, "source.id", "The revision whose text this is.")
link(WordEvent, "revision", Revision, "revision_id", "The revision.")
link(Occurrence, "page", Page, "page_id", "The page.")
link(Occurrence, "introduced_by", Revision, "introduced_id", "The first revision to have them.")
link(Occurrence, "removed_by", Revision, "removed_id", "If they are gone, the last to remove them.")


@field_of_text(str | None)
@costs(TEXT)
async def text(record: TextRoot, info: Info) -> str | None:
    """The wikitext; null if it cannot be read. A page gives its latest that can."""
    source = await text_of(record, info)
    return source.text if source else None


@field_of_text(Attribution | None)
@costs(TEXT)
async def attribution(
    record: TextRoot, info: Info, method: ByMethod = Method.TRACKED
) -> queries.Attribution | None:
    """Who wrote each word of `text`."""
    source = await text_of(record, info)
    return queries.Attribution(source, method) if source else None


@field_of(Attribution, list[str | None])
async def author_names(attributed: Attributed, info: Info) -> list[str | None] | None:
    """The name of each word's author; null if hidden or unknown."""
    return await info.context.load(queries.author_names, attributed)


@field_of(Attribution, list[bool])
async def uncertain(attributed: Attributed, info: Info) -> list[bool] | None:
    """Whether each first shows just after an unseen revision, which may have written it."""
    return await info.context.load(queries.uncertain_words, attributed)


@field_of(Attribution, list[AttributedPart])
def parts(attributed: Attributed, level: ByLevel) -> list[queries.AttributedPassage]:
    """The shares of each part, in order."""
    return attributed.parts(level)


@field_of(Attribution, list[WordEvent])
def word_history(
    attributed: Attributed, index: Annotated[int, argument("The word's place, from 0.")]
) -> list[queries.WordEvent]:
    """When one word was written, removed and restored, by the tracked method."""
    return queries.word_history(attributed.source, index)


@field_of(Category, connection(Share), "authors")
@costs(SLOW)
async def category_authors(
    category: CategoryRoot,
    info: Info,
    method: ByMethod = Method.TRACKED,
    namespaces: Namespaces = None,
    first: First = 20,
    after: After = None,
) -> Listing[queries.Share]:
    """Shares of the current text of its pages and its subcategories', the largest first."""
    shares = await info.context.load(category_shares, category.name, method, namespaces)
    return window_of(shares or [], Window(first, after))


@field_of(Wiki, connection(Share), "authors")
@costs(SLOW)
async def wiki_authors(
    info: Info,
    method: ByMethod = Method.TRACKED,
    namespaces: Namespaces = None,
    first: First = 20,
    after: After = None,
) -> Listing[queries.Share]:
    """Shares of the current text of all pages but redirects, the largest first."""
    return window_of(await info.context.ask(wiki_shares, method, namespaces), Window(first, after))


@field_of(Query, connection(Occurrence))
@costs(TEXT)
async def find(
    info: Info,
    text: Annotated[str, argument("Words in a row. Case and punctuation do not matter.")],
    page: Annotated[str | None, argument("The title of the one page to look on.")] = None,
    first: First = 20,
    after: After = None,
) -> Listing[finding.Occurrence]:
    """Who first wrote some words and who removed them, on each page that ever had them."""
    only = None if page is None else (await info.context.ask(page_titled, page)).id
    return window_of(await info.context.ask(finding.find, text, only), Window(first, after))
