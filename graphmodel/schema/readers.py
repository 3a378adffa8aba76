"""Readers, their ratings and their views. The sources have no links, and outlive any page."""

from graphmodel.schema.declaration import Element, Node, Property, Relationship, Scores, Type
from graphmodel.schema.pages import PAGE, REVISION

READER = Node(
    "Reader",
    "Someone who edited a content page or rated a page. An author's node has both labels.",
    (
        Property("key", Type.INTEGER, "Her key as an author; if she is none, a negative hash."),
        Property("name", Type.STRING, "Her name."),
    ),
    key="key",
    shared=True,
)

RATING = Node(
    "Rating",
    "A source: a reader's latest vote on one aspect of one revision. `RATED` has those that stand.",
    (
        Property("key", Type.STRING, "The reader, revision and aspect."),
        Property("reader", Type.STRING, "The name that she voted under, or its `Mask`."),
        Property("account", Type.INTEGER, "The author who had that name, so renames lose nothing."),
        Property("revision", Type.INTEGER, "The id of the revision that she read.", indexed=True),
        Property("aspect", Type.STRING, "What she rated, such as `accuracy`."),
        Property("stars", Type.INTEGER, "From 1 to 5; absent if she withdrew her vote."),
        Property("cast_at", Type.FLOAT, "When she voted, in seconds since 1970."),
    ),
    key="key",
)

MASK = Node(
    "Mask",
    "Internal. What stands in ratings and profiles for the name of an author who has gone.",
    (
        Property("name", Type.STRING, "`#` and a hash of the name."),
        Property("account", Type.INTEGER, "The author who had that name."),
    ),
    key="name",
)

RATED = Relationship(
    READER,
    "RATED",
    REVISION,
    "Her one standing vote on an aspect of a page, at the revision that she read.",
    (
        Property("stars", Type.INTEGER, "From 1 to 5."),
        Property("aspect", Type.STRING, "What she rated."),
    ),
)

VIEW_COUNTS = Node(
    "ViewCounts",
    "A source: the views of one title, each period with the page that the title then led to.",
    (
        Property("title", Type.STRING, "The title that was asked for."),
        Property("data", Type.BYTES, "Compressed arrays."),
    ),
    key="title",
)

TRAFFIC = Node(
    "Traffic",
    "Internal. The views of one page, period by period, under all its titles.",
    (
        Property("page", Type.INTEGER, "The page's id."),
        Property("data", Type.BYTES, "Compressed arrays."),
    ),
    key="page",
)

PAGE_VIEWS = Scores(PAGE, (Property("views", Type.FLOAT, "Its views, its redirects' included."),))
REVISION_VIEWS = Scores(
    REVISION, (Property("views", Type.FLOAT, "The page's views while this was current."),)
)

ELEMENTS: tuple[Element, ...] = (
    *(READER, RATING, MASK, RATED),
    *(VIEW_COUNTS, TRAFFIC, PAGE_VIEWS, REVISION_VIEWS),
)
