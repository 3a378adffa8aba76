"""Everything that the graph holds, subject by subject."""

from graphmodel.schema import forecast, live, pages, readers, reputation
from graphmodel.schema.declaration import Element, Node, Relationship

ELEMENTS: tuple[Element, ...] = (
    *pages.ELEMENTS,
    *readers.ELEMENTS,
    *reputation.ELEMENTS,
    *forecast.ELEMENTS,
    *live.ELEMENTS,
)

NODES = tuple(element for element in ELEMENTS if isinstance(element, Node))
RELATIONSHIP_TYPES = sorted(
    {element.type for element in ELEMENTS if isinstance(element, Relationship)}
    | {link.type for node in NODES for link in node.links}
)
