"""Everything that the graph holds, subject by subject."""

from graphmodel.schema import forecast, live, pages, quwi, readers, reputation
from graphmodel.schema.declaration import Element, Node, Property, Relationship, Scores

ELEMENTS: tuple[Element, ...] = (
    *pages.ELEMENTS,
    *readers.ELEMENTS,
    *reputation.ELEMENTS,
    *quwi.ELEMENTS,
    *forecast.ELEMENTS,
    *live.ELEMENTS,
)

NODES = tuple(element for element in ELEMENTS if isinstance(element, Node))
RELATIONSHIP_TYPES = sorted(
    {element.type for element in ELEMENTS if isinstance(element, Relationship)}
    | {link.type for node in NODES for link in node.links}
)


def properties_of(node: Node) -> dict[str, Property]:
    """A node's own properties and the scores that are set on it, by name."""
    scores = (
        element for element in ELEMENTS if isinstance(element, Scores) and element.node == node
    )
    added = (each for element in scores for each in element.properties)
    return {each.name: each for each in (*node.properties, *added)}
