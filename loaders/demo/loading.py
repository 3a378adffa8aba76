"""Load the demo wiki as a user would load her own."""

from pathlib import Path
from tempfile import TemporaryDirectory

from graphmodel.database.connection import Graph
from loaders.audience.people import load_people
from loaders.audience.ratings import load_ratings
from loaders.audience.views import load_views
from loaders.demo.files import write_demo
from loaders.dumps.reading import read_dump
from loaders.pipeline.load import load_batches


def load_demo(graph: Graph) -> None:
    with TemporaryDirectory() as folder:
        files = write_demo(Path(folder))
        load_batches(graph, read_dump(str(files.dump)))
        load_people(graph, files.people)
        load_views(graph, [files.views])
        load_ratings(graph, [files.ratings])
