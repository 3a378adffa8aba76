"""Whole graphs as values that can be compared, and the shortest way to fill one."""

from collections import Counter

from graphmodel.history.site import Site
from loaders.dumps.batches import Batch
from loaders.pipeline.load import LoadOptions, load_batches

SITE = Site("Fenland", "fenwiki", "https://fen.example/wiki/Main_Page", "en")

# When things were done, and scratch space that holds whatever was in memory.
_INCIDENTAL = {("Wiki", "scored_at"), ("Author", "named_at"), ("Checkpoint", "data")}


def batch(*histories, site=SITE):
    return Batch("test.xml", site, list(histories), 0, None, last=True)


def load(graph, *histories, **options):
    """Load and score these pages as one source."""
    return load_batches(graph, [batch(*histories)], LoadOptions(**options))


def snapshot(graph, without=()):
    """Every node and relationship by its contents, but those with labels in `without`."""
    [row] = graph.read(
        """RETURN COLLECT { MATCH (n) RETURN [elementId(n), labels(n), properties(n)] } AS nodes,
        COLLECT { MATCH (a)-[r]->(b) RETURN [elementId(a), type(r), properties(r), elementId(b)] }
        AS links"""
    )
    nodes = {
        node: (*sorted(labels), _frozen(properties, labels))
        for node, labels, properties in row["nodes"]
        if not {"Lease", *without} & {*labels}
    }
    links = (
        (nodes[start], kind, _frozen(properties), nodes[end])
        for start, kind, properties, end in row["links"]
        if start in nodes and end in nodes
    )
    return Counter([*nodes.values(), *links])


def differences(one, other):
    """What only one of two snapshots has, in short; empty if they are equal."""
    sides = (("first", one - other), ("second", other - one))
    return [f"only {side}: {item!r:.600}" for side, items in sides for item in list(items)[:5]]


def _frozen(properties, labels=()):
    return tuple(
        (name, _plain(value))
        for name, value in sorted(properties.items())
        if not any((label, name) in _INCIDENTAL for label in labels)
    )


def _plain(value):
    if isinstance(value, list):
        return tuple(map(_plain, value))
    if isinstance(value, bytes | bytearray):
        return hash(bytes(value))
    return round(value, 9) if isinstance(value, float) else value
