"""QuWi: contributions, the judgments of their readers, and the scores that follow from them."""

from graphmodel.schema.declaration import Element, Link, Node, Property, Relationship, Scores, Type
from graphmodel.schema.pages import AUTHOR, PAGE, REVISION, WIKI
from graphmodel.schema.readers import READER

CONTRIBUTION = Node(
    "Contribution",
    "The words that one edit of a content page added, or those that it deleted.",
    (
        Property("id", Type.INTEGER, "The id of the edit's last revision; negated for a deletion."),
        Property("deletion", Type.BOOLEAN, "Whether it is the deletion of words."),
        Property("size", Type.INTEGER, "The characters of the words that it added or deleted."),
        Property("surviving", Type.INTEGER, "Those still there or, for a deletion, still absent."),
        Property("score", Type.FLOAT, "The weighted mean of its judgments, if it has any."),
        Property("steadiness", Type.FLOAT, "The sum of its judgments' weights."),
        Property("readers", Type.INTEGER, "How many people have judged it."),
        Property("word_score", Type.FLOAT, "The score of each of its words, from 0 to 1."),
        Property("marks", Type.INTEGERS, "Positions of edits that made, resized or were near it."),
        Property("sizes", Type.INTEGERS, "What survived of it after each of those."),
    ),
    key="id",
    links=(
        Link("MADE", REVISION, "revision", "Its edit's last revision.", outgoing=False, owner=True),
    ),
)

JOURNAL = Node(
    "Journal",
    "Internal. All that QuWi needs to give a content page's judgments and scores at any moment.",
    (
        Property("data", Type.BYTES, "Compressed arrays."),
        Property("revisions", Type.INTEGER, "How many revisions the page had when it was scored."),
        Property("digest", Type.INTEGER, "A hash of both, to skip needless writing."),
    ),
    links=(Link("JUDGED_IN", PAGE, "page", "The page's journal.", outgoing=False, owner=True),),
)

JUDGED = Relationship(
    READER,
    "JUDGED",
    CONTRIBUTION,
    "Her last edit of the page cut or restored it. Her other judgments are implied by `READ`.",
    (
        Property("value", Type.FLOAT, "The share of it that she left standing."),
        Property("weight", Type.FLOAT, "Her attention, which is 1 for what she changed."),
        Property("goodness", Type.FLOAT, "How close the value is to the contribution's score."),
    ),
)

READ = Relationship(
    READER,
    "READ",
    PAGE,
    "Her last edit there, which judged everyone else's contributions up to then.",
    (
        Property("revision", Type.INTEGER, "The id of that edit's last revision."),
        Property("position", Type.INTEGER, "Its place in the page's history."),
        Property("reader_score", Type.FLOAT, "Her score just before it, which weighs them all."),
        Property("goodness", Type.FLOAT, "The weighted mean goodness of those judgments, if any."),
        Property("steadiness", Type.FLOAT, "The summed steadiness of what she judged."),
    ),
)

PERSON_SCORES = Scores(
    AUTHOR,
    (
        Property("author_score", Type.FLOAT, "The weighted mean score of her contributions."),
        Property("author_steadiness", Type.FLOAT, "The sum of their steadiness times their size."),
        Property("reader_score", Type.FLOAT, "The weighted mean goodness of her judgments."),
        Property("reader_steadiness", Type.FLOAT, "The summed steadiness of what she judged."),
    ),
)

PAGE_SCORES = Scores(
    PAGE,
    (
        Property("quwi_score", Type.FLOAT, "The mean score of its words, by their characters."),
        Property("quwi_support", Type.FLOAT, "The same mean of the paper's unbounded word score."),
        Property(
            "readers",
            Type.INTEGER,
            "How many people have judged a contribution to it.",
            indexed=True,
        ),
        Property(
            "main_author_share",
            Type.FLOAT,
            "The most that one person wrote of its text.",
            indexed=True,
        ),
        Property("revert_share", Type.FLOAT, "The share of its revisions that are reverts."),
        Property("disputes", Type.INTEGER, "Reverts that were themselves reverted.", indexed=True),
    ),
)

WIKI_SCORES = Scores(
    WIKI,
    (
        Property("quwi_score", Type.FLOAT, "The mean QuWi score of the content pages."),
        Property("quwi_snapshots", Type.BYTES, "Internal. The same over time, compressed."),
    ),
)

ELEMENTS: tuple[Element, ...] = (
    *(CONTRIBUTION, JOURNAL, JUDGED, READ),
    *(PERSON_SCORES, PAGE_SCORES, WIKI_SCORES),
)
