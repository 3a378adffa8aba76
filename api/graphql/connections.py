"""Every long list is a connection, paged by cursor."""

from enum import Enum
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any

from strawberry import Parent

from api.graphql.declaring import about, argument, field_of, output
from queries.listing import MOST_ITEMS, Listing, Window
from queries.records import Timestamp

First = Annotated[int, argument(f"How many items to return, at most {MOST_ITEMS:,}.")]
After = Annotated[str | None, argument("The cursor after which to start.")]
Descending = Annotated[
    bool | None, argument("By default names run from A, and amounts and times from the greatest.")
]
Search = Annotated[str | None, argument("Only those whose name has this in it, in any case.")]
Since = Annotated[Timestamp | None, argument("The first moment of the period.")]
Until = Annotated[Timestamp | None, argument("The first moment after the period.")]
ORDER_BY = argument("What to sort by.")
FILTER = argument("Which items to list.")

_RISING = {"TITLE", "NAME", "BIRTH"}


@output
class PageInfo:
    """Where a window ends in its list."""

    has_next_page: bool = about("Whether more items follow.")
    end_cursor: str | None = about("Pass this as `after` to get them.")


def ordered(first: int, after: str | None, order: Enum, descending: bool | None) -> Window:
    return Window(first, after, order.name not in _RISING if descending is None else descending)


@cache
def connection(item: Any) -> Any:
    """The type of a `Listing` of items."""
    name = item.__name__
    edge = _type(
        f"{name}Edge",
        f"One {name} and its place in a list.",
        node=(item, "The item."),
        cursor=(str, "Pass this as `after` to get the items that follow."),
    )
    listing = _type(
        f"{name}Connection",
        f"A window on a list of {name} items.",
        nodes=(list[item], "The items."),
        total_count=(int, "How many items the whole list has."),
    )
    field_of(listing, list[edge], "edges")(_edges)  # type: ignore[valid-type]
    field_of(listing, PageInfo, "page_info")(_page_info)
    return listing


def _type(name: str, description: str, **fields: tuple[Any, str]) -> Any:
    namespace = {field: about(meaning) for field, (_, meaning) in fields.items()}
    annotations = {field: kind for field, (kind, _) in fields.items()}
    return output(
        type(name, (), {**namespace, "__annotations__": annotations, "__doc__": description})
    )


def _edges(listing: Parent[Listing[Any]]) -> list[SimpleNamespace]:
    """The items, each with its cursor."""
    numbered = enumerate(listing.nodes)
    return [SimpleNamespace(node=node, cursor=listing.cursor(number)) for number, node in numbered]


def _page_info(listing: Parent[Listing[Any]]) -> SimpleNamespace:
    """How to get the next window."""
    end_cursor = listing.cursor(-1) if listing.nodes else None
    return SimpleNamespace(has_next_page=listing.has_next_page, end_cursor=end_cursor)
