"""The forecasts' models, what they go by, and each revision's risk."""

from graphmodel.schema.declaration import Element, Link, Node, Property, Scores, Type
from graphmodel.schema.pages import PAGE, REVISION

MODEL = Node(
    "Model",
    "A forecast as plain numbers: sets of boosted trees, each a full binary tree of depth 4.",
    (
        Property("name", Type.STRING, "What it forecasts: `words` or `undoing`."),
        Property("horizon", Type.INTEGER, "For words, how many edits ahead."),
        Property("examples", Type.INTEGER, "The edits with a known outcome that it learnt from."),
        Property("shortfall", Type.STRING, "Why it has no trees, if the wiki is too small."),
        Property("signals", Type.STRINGS, "The names of what it goes by."),
        Property("biases", Type.FLOATS, "The log odds that each set of trees starts from."),
        Property("splits", Type.INTEGERS, "For the 15 inner nodes of each tree, the signal."),
        Property("thresholds", Type.FLOATS, "For the same, the most that goes to the left."),
        Property("values", Type.FLOATS, "For all 31 nodes of each tree, the log odds added."),
        Property("digest", Type.INTEGER, "A hash of its training data, to skip needless training."),
    ),
    key="name",
)

SIGNALS = Node(
    "Signals",
    "Internal. What was known of each revision of a content page when it was saved.",
    (
        Property("data", Type.BYTES, "Compressed arrays."),
        Property("digest", Type.INTEGER, "A hash of them."),
    ),
    links=(Link("FORECAST_FROM", PAGE, "page", "The page's signals.", outgoing=False, owner=True),),
)

UNDO_RISK = Scores(
    REVISION,
    (Property("undo_risk", Type.FLOAT, "The probability that it is undone, as seen when saved."),),
)

ELEMENTS: tuple[Element, ...] = (MODEL, SIGNALS, UNDO_RISK)
