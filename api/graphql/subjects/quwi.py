"""QuWi's scores of pages, words, people and the wiki, and the terms that add up to them."""

from typing import Annotated

from strawberry import Parent

from api.graphql.budget import SEARCH, SLOW, TEXT
from api.graphql.connections import After, First, connection
from api.graphql.context import Info
from api.graphql.declaring import about, argument, costs, field_of, output, stored_as
from api.graphql.nodes import Author, AuthorRoot, Page, PageRoot, Revision, RevisionRoot, Wiki, link
from api.graphql.scalars import Long
from api.graphql.texts import ByLevel, add_passage_fields
from graphmodel.choices import MOST_SNAPSHOTS, SNAPSHOTS
from graphmodel.schema.pages import AUTHOR, PAGE
from queries.browsing.wiki import ScoredWiki
from queries.listing import Listing, Window
from queries.quwi import edits, explanations, scores, snapshots
from queries.records import Timestamp

ScoredPage = Parent[scores.PageQuwi]
ScoredPerson = Parent[scores.PersonScores]
ScoredEdit = Parent[edits.Edit]
Count = Annotated[int, argument(f"How many snapshots, at most {MOST_SNAPSHOTS}.")]


@stored_as(PAGE)
class PageQuwi:
    """A page's score, which grows with review: with few readers it is unreviewed, not weak."""

    score: float | None = about("From 0 to 1: the mean score of its words; null if it has none.")
    support: float | None = about("The same mean of the paper's unbounded word score.")
    readers: int
    main_author_share: float | None
    revert_share: float
    disputes: int


@output
class RevisionQuwi:
    """A revision's edit: the run of consecutive revisions by one person that it is in."""


@stored_as(AUTHOR)
class AuthorQuwi:
    """A person's scores at the last scoring, from 0 to 1. With no steadiness, a score is null."""

    author_score: float | None
    author_steadiness: float
    reader_score: float | None
    reader_steadiness: float


@stored_as(AUTHOR)
class Standing:
    """A person's scores at one moment."""

    author_score: float | None
    author_steadiness: float
    reader_score: float | None
    reader_steadiness: float


@output
class WikiQuwi:
    """The content pages as a whole, at the last scoring."""


@output
class WordScores:
    """A text's scores just after its edit. The lists are parallel to `Attribution.words`."""

    score: float | None = about("Of the whole text: the mean over its words' characters.")
    scores: list[float | None] = about(
        "From 0 to 1. Null for words of an edit that its author took back whole."
    )
    support: list[float | None] = about("The paper's unbounded x, of which a score is x/(1+x).")


@output
class ScoredPart:
    """A sentence, paragraph (the paper's block), section or page, and its score."""

    score: float | None = about("The mean score of its words, by their characters.")
    support: float | None = about("The same mean of the unbounded word score.")


@output
class Term:
    """One part of a score. The amounts of all its terms add up to it."""

    weight: float = about("Its share of the whole weight.")
    value: float = about("A word score, a contribution's score or a mean goodness.")
    amount: float = about("The weight times the value.")


@output
class WikiSnapshot:
    """The content pages at one moment."""

    timestamp: Timestamp = about("The moment.")
    edits: Long = about("Edits until then.")
    pages: int = about("Pages that had words.")
    score: float | None = about("Their mean score.")
    first_pages_score: float | None = about("That of those that had words at the first snapshot.")


@output
class PageSnapshot:
    """A page just after one of its edits."""

    timestamp: Timestamp = about("The moment.")
    score: float | None = about("Its score; null if it had no words.")


@output
class AuthorSnapshot:
    """A person at one moment."""

    timestamp: Timestamp = about("The moment.")
    scores: Standing = about("Her scores.")


add_passage_fields(ScoredPart)
link(Term, "page", Page, "page_id", "The page that it comes from.")
link(PageSnapshot, "revision", Revision, "revision_id", "The last revision of that edit.")
link(RevisionQuwi, "last_revision", Revision, "last_revision_id", "The one that ends the edit.")


@field_of(Page, PageQuwi | None, "quwi")
async def page_quwi(page: PageRoot, info: Info) -> scores.PageQuwi | None:
    """Null if it is not a content page, or has changed since the last scoring."""
    return await info.context.load(scores.scores_of_pages, page.id)


@field_of(Revision, RevisionQuwi | None, "quwi")
@costs(SEARCH)
async def revision_quwi(revision: RevisionRoot, info: Info) -> edits.Edit | None:
    """Null if it cannot be read, or its page has no `quwi`."""
    return await info.context.load(edits.edits_of_revisions, revision.id)


@field_of(Author, AuthorQuwi | None, "quwi")
async def author_quwi(author: AuthorRoot, info: Info) -> scores.PersonScores | None:
    """That of the person, over all her accounts."""
    return await info.context.load(scores.scores_of_people, author.main_key)


@field_of(Wiki, WikiQuwi, "quwi")
def wiki_quwi(wiki: Parent[ScoredWiki]) -> ScoredWiki:
    """Its QuWi score, now and over time."""
    return wiki


@field_of(WikiQuwi, float | None, "score")
async def wiki_score(info: Info) -> float | None:
    """The mean score of those that have words."""
    return await info.context.once(scores.wiki_score)


@field_of(PageQuwi, WordScores | None, "words")
@costs(TEXT)
async def page_words(page: ScoredPage, info: Info) -> edits.ScoredWords | None:
    """The scores of the words and parts of its latest readable text."""
    return await info.context.load(edits.scored_words, page.readable_revision)


@field_of(RevisionQuwi, WordScores | None, "words")
@costs(TEXT)
async def revision_words(edit: ScoredEdit, info: Info) -> edits.ScoredWords | None:
    """The scores of the revision's words and parts, as they stood just after the edit."""
    return await info.context.load(edits.scored_words, edit.revision_id)


@field_of(WordScores, list[ScoredPart])
def parts(words: Parent[edits.ScoredWords], level: ByLevel) -> list[edits.ScoredPassage]:
    """The score of each part, in order."""
    return words.parts(level)


@field_of(PageQuwi, connection(Term))
@costs(SEARCH)
async def terms(
    page: ScoredPage, info: Info, first: First = 20, after: After = None
) -> Listing[explanations.Term] | None:
    """Why it has its score: each contribution's share of the text and word score, largest first."""
    return await info.context.load(explanations.page_terms, page.id, Window(first, after))


@field_of(AuthorQuwi, connection(Term) | None)
@costs(SEARCH)
async def author_terms(
    person: ScoredPerson, info: Info, first: First = 20, after: After = None
) -> Listing[explanations.Term] | None:
    """Why she has her author score: her contributions, heaviest first. Null while `scoresStale`."""
    return await info.context.load(explanations.author_terms, person.key, Window(first, after))


@field_of(AuthorQuwi, connection(Term) | None)
@costs(SEARCH)
async def reader_terms(
    person: ScoredPerson, info: Info, first: First = 20, after: After = None
) -> Listing[explanations.Term] | None:
    """Why she has her reader score: her pages, heaviest first. Null while `scoresStale`."""
    return await info.context.load(explanations.reader_terms, person.key, Window(first, after))


@field_of(WikiQuwi, list[WikiSnapshot], "snapshots")
async def wiki_snapshots(info: Info) -> list[snapshots.WikiSnapshot]:
    """Six moments, the same number of edits apart. The last is the present."""
    return await info.context.once(snapshots.snapshots_of_wiki)


@field_of(PageQuwi, list[PageSnapshot] | None, "snapshots")
@costs(TEXT)
async def page_snapshots(
    page: ScoredPage, info: Info, count: Count = SNAPSHOTS
) -> list[snapshots.PageSnapshot] | None:
    """Its score at moments that are the same number of its edits apart."""
    return await info.context.load(snapshots.snapshots_of_pages, page.id, count)


@field_of(AuthorQuwi, list[AuthorSnapshot] | None, "snapshots")
@costs(SLOW)
async def author_snapshots(
    person: ScoredPerson, info: Info, count: Count = SNAPSHOTS
) -> list[snapshots.PersonSnapshot] | None:
    """Her scores since her first edit, evenly among her pages' edits. Null while `scoresStale`."""
    return await info.context.load(snapshots.snapshots_of_people, person.key, count)
