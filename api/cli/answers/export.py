"""Write a table as CSV or Parquet, a batch at a time."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

from api.cli.output import inert
from graphmodel.errors import InputError
from graphmodel.schema.declaration import Type
from graphmodel.times import iso_time
from queries.analysts.export import Batch

Columns = Mapping[str, Type]

_ROWS_IN_GROUP = 100_000  # Parquet compresses a group's rows together


def check_target(file: Path, *, replace: bool) -> None:
    if file.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"{file}: a table cannot be written so. End it in .csv or .parquet.")
    if not file.parent.is_dir() or (file.exists() and not file.is_file()):
        raise InputError(f"{file} cannot be written. Name a file in a folder that exists.")
    if file.exists() and not replace:
        raise InputError(f"{file} exists. Choose another name, or add --replace.")


def write_file(file: Path, columns: Columns, batches: Iterable[Batch]) -> int:
    """Whole or not at all. Returns the number of rows, as the other writers do."""
    with TemporaryDirectory(dir=file.parent, prefix=".export.") as folder:
        draft = Path(folder, file.name)
        if file.suffix.lower() == ".parquet":
            rows = _write_parquet(draft, columns, batches)
        else:
            with draft.open("w", encoding="utf-8", newline="") as stream:
                rows = write_csv(stream, columns, batches)
        draft.replace(file)
    return rows


def write_csv(stream: TextIO, columns: Columns, batches: Iterable[Batch]) -> int:
    writer, rows = csv.writer(stream), 0
    writer.writerow(columns)
    forms = [_csv_form(kind) for kind in columns.values()]
    for batch in batches:
        cells = (map(form, c) if form else c for form, c in zip(forms, batch, strict=True))
        writer.writerows(zip(*cells, strict=True))
        rows += len(batch[0])
    return rows


def _csv_form(kind: Type) -> Callable[[Any], object] | None:
    if kind is Type.STRING:
        return inert
    if kind is Type.DATETIME:
        return lru_cache(4096)(lambda seconds: None if seconds is None else iso_time(seconds))
    if kind in (Type.INTEGERS, Type.FLOATS, Type.STRINGS):
        return lambda items: None if items is None else json.dumps(items, ensure_ascii=False)
    return None


def _write_parquet(file: Path, columns: Columns, batches: Iterable[Batch]) -> int:
    import pyarrow as arrow
    from pyarrow.parquet import ParquetWriter

    types = {
        Type.INTEGER: arrow.int64(),
        Type.FLOAT: arrow.float64(),
        Type.BOOLEAN: arrow.bool_(),
        Type.STRING: arrow.string(),
        Type.DATETIME: arrow.timestamp("s", "UTC"),
        Type.INTEGERS: arrow.list_(arrow.int64()),
        Type.FLOATS: arrow.list_(arrow.float64()),
        Type.STRINGS: arrow.list_(arrow.string()),
    }
    schema = arrow.schema({name: types[kind] for name, kind in columns.items()})
    rows = 0
    with ParquetWriter(file, schema, compression="zstd") as writer:
        for group in _gathered(batches):
            writer.write_batch(arrow.record_batch(group, schema=schema))
            rows += len(group[0])
    return rows


def _gathered(batches: Iterable[Batch]) -> Iterator[list[list[Any]]]:
    """Small batches joined into large ones."""
    group: list[list[Any]] = []
    for batch in batches:
        group = group or [[] for _ in batch]
        for column, cells in zip(group, batch, strict=True):
            column.extend(cells)
        if len(group[0]) >= _ROWS_IN_GROUP:
            yield group
            group = []
    if group:
        yield group
