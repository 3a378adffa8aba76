"""What `sync` remembers of a live wiki."""

from graphmodel.schema.declaration import Element, Node, Property, Scores, Type
from graphmodel.schema.pages import AUTHOR

SYNC = Node(
    "Sync",
    "What `sync` keeps current, and how far it has come. Its times are by the wiki's clock.",
    (
        Property("api", Type.STRING, "The address of the wiki's API."),
        Property("whole_wiki", Type.BOOLEAN, "Whether every page is kept current."),
        Property("titles", Type.STRINGS, "Otherwise, the pages that were named."),
        Property("categories", Type.STRINGS, "The categories that were named."),
        Property("page_ids", Type.INTEGERS, "Every page that those names have ever led to."),
        Property("synced_at", Type.DATETIME, "Every edit and logged event before it is applied."),
        Property("rechecked_at", Type.DATETIME, "Whatever was suppressed before it is gone."),
    ),
)

BOT_FLAG = Scores(
    AUTHOR,
    (Property("flagged_bot", Type.BOOLEAN, "True if the live wiki lists a bot.", indexed=True),),
)

ELEMENTS: tuple[Element, ...] = (SYNC, BOT_FLAG)
