import pytest

from loaders.dumps.reading import read_dump
from tests.dumps.writing import pages_of


@pytest.fixture
def saved(tmp_path):
    def save(content, name="wiki.xml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


@pytest.fixture
def read(saved):
    return lambda content, **options: pages_of(read_dump(saved(content), **options))
