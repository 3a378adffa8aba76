"""Runs of phrases."""

from typing import Annotated

from strawberry import Parent

from api.graphql.connections import ORDER_BY, After, Descending, First, connection, ordered
from api.graphql.context import Info
from api.graphql.declaring import argument, choice, field_of, stored_as
from api.graphql.nodes import Page, Revision, link
from graphmodel.schema.pages import PHRASE
from queries import records
from queries.browsing.phrases import PhraseOrder, PhraseSource, phrases_of
from queries.listing import Listing

choice(PhraseOrder, "The orders of a list of phrases.")


@stored_as(PHRASE)
class Phrase:
    offset: int
    text: str
    size: int
    alive: bool
    lifetime: int
    spans: list[int]


link(Phrase, "introduced_by", Revision, "origin_id", "The first revision to have it.")
link(Phrase, "removed_by", Revision, "remover_id", "If it is dead, the last to remove it.")


def _add_list(owner: type, name: str, source: PhraseSource, description: str) -> None:
    async def resolve(
        record: Parent[records.Page | records.Revision],
        info: Info,
        alive: Annotated[bool | None, argument("Only the live, or only the dead.")] = None,
        order_by: Annotated[PhraseOrder, ORDER_BY] = PhraseOrder.BIRTH,
        descending: Descending = None,
        first: First = 20,
        after: After = None,
    ) -> Listing[records.Phrase] | None:
        window = ordered(first, after, order_by, descending)
        return await info.context.load(phrases_of, record.id, source, window, order_by, alive)

    resolve.__doc__ = description
    field_of(owner, connection(Phrase), name)(resolve)


_add_list(Page, "phrases", PhraseSource.PAGE, "Every run of phrases that it has had.")
_add_list(Revision, "introduced", PhraseSource.INTRODUCED, "The runs that it was first to have.")
_add_list(Revision, "removed", PhraseSource.REMOVED, "The dead runs that it was last to remove.")
