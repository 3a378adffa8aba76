import pytest
from pyarrow.parquet import read_table

from tests.asking import command


@pytest.fixture
def exported(demo, tmp_path):
    """The rows of one of the demo wiki's tables, by way of Parquet."""

    def rows(table, *options):
        command(demo, "export", table, tmp_path / "table.parquet", "--replace", *options)
        return read_table(tmp_path / "table.parquet").to_pylist()

    return rows
