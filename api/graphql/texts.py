"""What the subjects that annotate a text have in common."""

from collections.abc import Callable
from typing import Annotated

from strawberry import Parent

from api.graphql.context import Info
from api.graphql.declaring import Resolver, argument, attribute, choice, field_of
from api.graphql.nodes import Page, Revision
from graphmodel.choices import Level
from queries import records
from queries.texts import RevisionText, texts_of

choice(Level, "The parts that a text can be divided into.")

TextRoot = Parent[records.Page | records.Revision]
ByLevel = Annotated[Level, argument("What to divide the text into.")]


def field_of_text(returns: object, name: str | None = None) -> Callable[[Resolver], Resolver]:
    """Add a field to revisions, and to pages for their latest readable text."""
    return lambda resolver: field_of(Page, returns, name)(
        field_of(Revision, returns, name)(resolver)
    )


def revision_id_of(record: records.Page | records.Revision) -> int | None:
    return record.readable_revision if isinstance(record, records.Page) else record.id


async def text_of(record: records.Page | records.Revision, info: Info) -> RevisionText | None:
    return await info.context.load(texts_of, revision_id_of(record))


def add_passage_fields(owner: type) -> None:
    """For a type whose records have a `passage`."""
    for name, returns, description in (
        ("start", int, "Where it starts in the text, in Unicode code points."),
        ("end", int, "Where it ends."),
        ("first_word", int, "The index of its first word in the lists of words."),
        ("word_count", int, "How many words it has."),
        ("heading", str | None, "The heading of its section; null before the first."),
        ("text", str, "Its wikitext."),
    ):
        attribute(owner, name, returns, f"passage.{name}", description)
