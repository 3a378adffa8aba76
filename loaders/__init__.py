"""Sources, the pipeline, and every write to the graph."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from loaders.pipeline.summary import Summary


def load(
    pages: Iterable[Any], *, site_info: Any = None, home: Path | None = None, complete: bool = False
) -> "Summary":
    """Load and score an `mwxml.Dump`, or any selection of its pages with its `site_info`."""
    # The process that reads dumps imports this package too, and needs none of these.
    from graphmodel.database.connection import connect
    from loaders.dumps.from_mwxml import read_mwxml
    from loaders.pipeline.load import LoadOptions, load_batches

    with connect(home) as graph:
        return load_batches(graph, read_mwxml(pages, site_info), LoadOptions(complete))
