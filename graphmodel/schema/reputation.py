"""People, their reputations, and the quality that these lend to pages."""

from graphmodel.schema.declaration import Element, Node, Property, Relationship, Scores, Type
from graphmodel.schema.pages import AUTHOR, PAGE, WIKI

PROFILE = Node(
    "Profile",
    "A source: one row of the people file. Scoring copies it to the author.",
    (
        Property("name", Type.STRING, "The account's name in the file."),
        Property("account", Type.INTEGER, "The author who had that name, so renames lose nothing."),
        Property("contact", Type.STRING, "How to reach her."),
        Property("bot", Type.BOOLEAN, "Whether it is a program. Absent if the file does not say."),
        Property("left", Type.BOOLEAN, "Whether she has left."),
        Property("same_as", Type.STRING, "The name of her main account."),
    ),
    key="name",
)

SAME_AS = Relationship(
    AUTHOR, "SAME_AS", AUTHOR, "The person's main account, which has her reputation and scores."
)

PEOPLE = Scores(
    AUTHOR,
    (
        Property("contact", Type.STRING, "How to reach her, from the people file."),
        Property("bot", Type.BOOLEAN, "As the people file says; else by its name or its flag."),
        Property("left", Type.BOOLEAN, "Whether the people file says that she has left."),
        Property(
            "last_active",
            Type.DATETIME,
            "Her latest revision, under any of her accounts.",
            indexed=True,
        ),
    ),
)

REPUTATION = Scores(
    AUTHOR,
    (
        Property("words", Type.INTEGER, "Quantity: her words in the current content pages."),
        Property("phrases", Type.INTEGER, "Her phrases in the current content pages."),
        Property("edit_survival_rate", Type.FLOAT, "Quality: her phrases that last K edits."),
        Property("quantity_stars", Type.INTEGER, "From 1 to 5, among those with any words."),
        Property("quality_stars", Type.INTEGER, "From 1 to 5, among those with a rate."),
        Property("phrase_ages", Type.INTEGERS, "The ages, in edits, at which her phrases end."),
        Property("phrases_died", Type.INTEGERS, "How many died at each of those ages."),
        Property("phrases_censored", Type.INTEGERS, "How many are alive at each of those ages."),
        Property("later_edits", Type.INTEGER, "The most edits that have followed her writing."),
    ),
)

READERSHIP = Scores(
    AUTHOR,
    (
        Property("readership", Type.FLOAT, "Value: views of each revision times her share of it."),
        Property("readership_stars", Type.INTEGER, "From 1 to 5, among those with any readership."),
    ),
)

PAGE_QUALITY = Scores(
    PAGE,
    (
        Property("quality", Type.FLOAT, "The mean edit survival rate of its words' rated authors."),
        Property("quality_coverage", Type.FLOAT, "The share of its words with a rated author."),
        Property("quality_stars", Type.INTEGER, "From 1 to 5, if half the words are covered."),
    ),
)

SCALES = Scores(
    WIKI,
    (
        Property("survival_k", Type.INTEGER, "The K of every stored edit survival rate."),
        Property("page_star_scale", Type.FLOATS, "The least quality of a page with 2 to 5 stars."),
        Property("word_star_scale", Type.FLOATS, "The same for a word or part of a page."),
    ),
)

ELEMENTS: tuple[Element, ...] = (
    *(PROFILE, SAME_AS, PEOPLE),
    *(REPUTATION, READERSHIP, PAGE_QUALITY, SCALES),
)
