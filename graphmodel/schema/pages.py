"""The wiki, its pages, their histories and who wrote what."""

from graphmodel.schema.declaration import (
    Element,
    Link,
    Node,
    Property,
    Relationship,
    TextIndex,
    Type,
)

FORMAT_VERSION = 1

WIKI = Node(
    "Wiki",
    "The one wiki that the graph holds.",
    (
        Property("format_version", Type.INTEGER, "The version of this schema."),
        Property("phrase_length", Type.INTEGER, "Words in a phrase."),
        Property("name", Type.STRING, "The site's name."),
        Property("database", Type.STRING, "The wiki's database name, such as `chwiki`."),
        Property("url", Type.STRING, "The address of the main page."),
        Property("language", Type.STRING, "The language code."),
        Property("capitalises_titles", Type.BOOLEAN, "Whether titles start with a capital."),
        Property("namespace_ids", Type.INTEGERS, "The namespaces that the wiki lists."),
        Property("namespace_names", Type.STRINGS, "Their local names."),
        Property("complete", Type.BOOLEAN, "False from the start of a load until it succeeds."),
        Property("scores_stale", Type.BOOLEAN, "Whether anything changed since the last scoring."),
        Property("scored_at", Type.DATETIME, "When the last scoring finished."),
        Property("chosen_k", Type.INTEGER, "The K that `score --k` set; absent if automatic."),
        Property("content_namespaces", Type.INTEGERS, "The namespaces whose pages are scored."),
        Property("count_bots", Type.BOOLEAN, "Whether bots' edits age and judge text."),
        Property("attention", Type.FLOAT, "QuWi's weight for text far from an edit."),
    ),
    key="format_version",
)

LEASE = Node(
    "Lease",
    "Internal. The right to write, which one command holds at a time.",
    (
        Property("name", Type.STRING, "What it guards."),
        Property("holder", Type.STRING, "The machine and process that hold it."),
        Property("expires", Type.DATETIME, "When another may take it, unless it is renewed."),
    ),
    key="name",
)

AUTHOR = Node(
    "Author",
    "An account or address that saved a revision. Hidden and unknown contributors have no node.",
    (
        Property("key", Type.INTEGER, "The user id; without an account, a negative hash."),
        Property("name", Type.STRING, "The name in the newest source.", indexed=True),
        Property("kind", Type.STRING, "`registered`, `ip`, `temporary` or `imported`."),
        Property("named_at", Type.DATETIME, "The newest revision of the source of the name."),
    ),
    key="key",
    shared=True,
)

CATEGORY = Node(
    "Category",
    "A category that some page's own text names. Categories added by templates are not seen.",
    (
        Property("name", Type.STRING, "The name, without its prefix."),
        Property("terms", Type.STRING, "Internal. The name as search terms."),
    ),
    key="name",
    shared=True,
)

PAGE = Node(
    "Page",
    "A page, in any namespace.",
    (
        Property("id", Type.INTEGER, "The wiki's page id."),
        Property("title", Type.STRING, "The title, with its namespace prefix.", indexed=True),
        Property("namespace", Type.INTEGER, "The namespace number."),
        Property("model", Type.STRING, "The content model. All are attributed as plain text."),
        Property("redirect", Type.STRING, "On a redirect, the target's title.", indexed=True),
        Property("revision_count", Type.INTEGER, "Revisions, readable or not."),
        Property("edit_count", Type.INTEGER, "Edits: consecutive revisions by one author are one."),
        Property("readable_revision", Type.INTEGER, "The id of the latest revision with a text."),
        Property("words", Type.INTEGER, "Words in the latest readable text."),
        Property("created", Type.DATETIME, "The time of the first revision."),
        Property("updated", Type.DATETIME, "The time of the current revision."),
        Property("history_complete", Type.BOOLEAN, "False if revisions are visibly absent."),
        Property("version", Type.INTEGER, "A hash of the history: it changes when the page does."),
        Property("headings", Type.STRINGS, "Each section's, if it has any. The lead's is empty."),
        Property("title_terms", Type.STRING, "Internal. The title as search terms."),
        Property("text_terms", Type.STRING, "Internal. The text likewise, a line a section."),
        Property("section_authors", Type.BYTES, "Internal. Each author's words in each section."),
    ),
    key="id",
)

REVISION = Node(
    "Revision",
    "One saved version of a page.",
    (
        Property("id", Type.INTEGER, "The wiki's revision id."),
        Property("position", Type.INTEGER, "Its place in the page's history, from 0."),
        Property("timestamp", Type.DATETIME, "When it was saved.", indexed=True),
        Property("parent_id", Type.INTEGER, "The parent that the source names."),
        Property("comment", Type.STRING, "The edit summary."),
        Property("minor", Type.BOOLEAN, "True if it was marked minor; otherwise absent."),
        Property("hidden", Type.STRINGS, "What the wiki hid: `text`, `author`, `comment`."),
        Property("unreadable", Type.STRING, "Why it has no text: `hidden`, `missing` or `lost`."),
        Property("uncertain", Type.BOOLEAN, "True if its words may be an unseen revision's."),
        Property("bytes", Type.INTEGER, "The size of its text."),
        Property("digest", Type.INTEGER, "A hash of its text."),
        Property("words", Type.INTEGER, "Words in its text."),
        Property("words_added", Type.INTEGER, "Words that it brought, copies included."),
        Property("words_removed", Type.INTEGER, "Words that it deleted."),
        Property("words_restored", Type.INTEGER, "Deleted words that it brought back."),
        Property("words_moved", Type.INTEGER, "Words that it put elsewhere on the page."),
    ),
    key="id",
    links=(
        Link("OF", PAGE, "page", "The page that it belongs to."),
        Link("WROTE", AUTHOR, "author", "Who saved it.", outgoing=False, optional=True),
    ),
)

PHRASE = Node(
    "Phrase",
    "A run of consecutive phrases that were introduced together and have shared one fate.",
    (
        Property("offset", Type.INTEGER, "How many distinct phrases the page had before it."),
        Property("text", Type.STRING, "The words that the run covers, as first written."),
        Property("size", Type.INTEGER, "Phrases in the run. Weight every count by this."),
        Property("alive", Type.BOOLEAN, "Whether the latest readable text contains it."),
        Property("lifetime", Type.INTEGER, "Edits whose text contains it."),
        Property(
            "spans", Type.INTEGERS, "Positions at which it appears, goes, returns, and so on."
        ),
    ),
    links=(
        Link(
            "INTRODUCED",
            REVISION,
            "origin",
            "The first revision to have it.",
            outgoing=False,
            owner=True,
        ),
        Link(
            "REMOVED",
            REVISION,
            "remover",
            "The last removal of a dead phrase.",
            outgoing=False,
            optional=True,
        ),
    ),
)

CHUNK = Node(
    "Chunk",
    "Internal. The texts and word origins of up to 256 consecutive revisions.",
    (
        Property("start", Type.INTEGER, "The position of its first revision."),
        Property("revisions", Type.INTEGER, "How many revisions it holds."),
        Property("texts", Type.BYTES, "Their texts, as compressed deltas."),
        Property("credits", Type.BYTES, "Their words' identities and origins, likewise."),
        Property("new_phrases", Type.STRING, "The words of the phrases that they introduced."),
    ),
    links=(Link("STORED_IN", PAGE, "page", "The page's texts.", outgoing=False, owner=True),),
)

LEDGER = Node(
    "Ledger",
    "Internal. The fate of a page's words and phrases, with no text. Scoring reads only this.",
    (Property("data", Type.BYTES, "Compressed arrays."),),
    links=(Link("RECORDED_IN", PAGE, "page", "The page's ledger.", outgoing=False, owner=True),),
)

CHECKPOINT = Node(
    "Checkpoint",
    "Internal. The analysis of a long page as it stood before its last chunk.",
    (Property("data", Type.BYTES, "Compressed arrays."),),
    links=(
        Link(
            "RESUMES_FROM",
            PAGE,
            "page",
            "Where a new edit is analysed from.",
            outgoing=False,
            owner=True,
        ),
    ),
)

CURRENT = Relationship(PAGE, "CURRENT", REVISION, "The page's newest revision.")
FOLLOWS = Relationship(REVISION, "FOLLOWS", REVISION, "The revision just before it on the page.")
REVERTED = Relationship(
    REVISION, "REVERTED", REVISION, "A revision that it undid by restoring an earlier text exactly."
)
PAGE_IN_CATEGORY = Relationship(PAGE, "IN_CATEGORY", CATEGORY, "The page's text names it.")
SUBCATEGORY = Relationship(CATEGORY, "IN_CATEGORY", CATEGORY, "The category's own page names it.")
REDIRECTS_TO = Relationship(PAGE, "REDIRECTS_TO", PAGE, "The redirect's target, if it is loaded.")
AUTHORED = Relationship(
    AUTHOR,
    "AUTHORED",
    PAGE,
    "Her part of the latest readable text, by the `tracked` method.",
    (
        Property("words", Type.INTEGER, "Words that are hers."),
        Property("share", Type.FLOAT, "Their share of the page's words."),
    ),
)

PHRASE_WORDS = TextIndex("phrase_words", CHUNK, ("new_phrases",))
PAGE_TERMS = TextIndex("page_terms", PAGE, ("title_terms", "text_terms"))
CATEGORY_TERMS = TextIndex("category_terms", CATEGORY, ("terms",))

ELEMENTS: tuple[Element, ...] = (
    *(WIKI, AUTHOR, CATEGORY, PAGE, REVISION, PHRASE, CHUNK, LEDGER, CHECKPOINT, LEASE),
    *(CURRENT, FOLLOWS, REVERTED, PAGE_IN_CATEGORY, SUBCATEGORY, REDIRECTS_TO, AUTHORED),
    *(PHRASE_WORDS, PAGE_TERMS, CATEGORY_TERMS),
)
