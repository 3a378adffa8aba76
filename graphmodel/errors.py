"""The failures that a user can act on. Each message is one line that names the next step."""

from typing import ClassVar

TOO_SLOW = "The query ran past its time limit. Ask for less at once."


class PhrasegraphError(Exception):
    """Shown as it is, with no traceback. `code` is stable, for programs."""

    code: ClassVar[str] = "FAILED"


class InputError(PhrasegraphError):
    """A file or an argument cannot be used as it is."""

    code = "BAD_INPUT"


class NotFoundError(PhrasegraphError):
    """The graph has no such page, revision, author or wiki."""

    code = "NOT_FOUND"


class LimitError(PhrasegraphError):
    """The input or the question is past a stated limit of size, nesting, cost or time."""

    code = "LIMIT_EXCEEDED"


class DatabaseError(PhrasegraphError):
    """Neo4j cannot be installed, started, reached or written to."""

    code = "DATABASE_UNAVAILABLE"


class BusyError(PhrasegraphError):
    """Another command is writing to the graph."""

    code = "BUSY"


class WikiUnavailableError(PhrasegraphError):
    """A live wiki cannot be reached, or is too busy to answer."""

    code = "WIKI_UNAVAILABLE"


class ForbiddenError(PhrasegraphError):
    """The client has not shown that it may do this."""

    code = "FORBIDDEN"
