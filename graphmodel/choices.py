"""The choices that a question can make. Cheap to import, so that the command line can list them."""

from enum import StrEnum

DEFAULT_PHRASE_LENGTH = 6
PHRASE_LENGTHS = range(2, 21)
PATROL_DAYS = 30
SNAPSHOTS, MOST_SNAPSHOTS = 6, 50
LEAST_READERS = 3
STALE_DAYS = 365


class Method(StrEnum):
    TRACKED = "tracked"
    PHRASE = "phrase"


class Level(StrEnum):
    SENTENCE = "sentence"
    PARAGRAPH = "paragraph"
    SECTION = "section"
    PAGE = "page"


class Metric(StrEnum):
    CITY_BLOCK = "city-block"
    JACCARD = "jaccard"


class AuthorKind(StrEnum):
    """A bot is listed as one, whatever its account."""

    REGISTERED = "registered"
    IP = "ip"
    TEMPORARY = "temporary"
    IMPORTED = "imported"
    BOT = "bot"


class AuthorOrder(StrEnum):
    NAME = "name"
    WORDS = "words"
    PHRASES = "phrases"
    WORDS_ADDED = "words-added"
    EDIT_SURVIVAL_RATE = "quality"
    READERSHIP = "readership"
    LAST_ACTIVE = "last-active"


class PageList(StrEnum):
    BEST = "best"
    WEAKEST = "weakest"
    ONE_AUTHOR = "one-author"
    UNREVIEWED = "unreviewed"
    STALE = "stale"
    CONTESTED = "contested"


class StewardsList(StrEnum):
    """Each `PageList`, and the one list of people."""

    BEST = PageList.BEST
    WEAKEST = PageList.WEAKEST
    ONE_AUTHOR = PageList.ONE_AUTHOR
    UNREVIEWED = PageList.UNREVIEWED
    STALE = PageList.STALE
    CONTESTED = PageList.CONTESTED
    RIVALS = "rivals"


class ExportTable(StrEnum):
    WORDS = "words"
    PHRASES = "phrases"
    REVISIONS = "revisions"
    AUTHORS = "authors"
    PAGES = "pages"
    JUDGMENTS = "judgments"
