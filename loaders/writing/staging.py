"""Tables as the CSV files of Neo4j's bulk importer, which is the other way to write them."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as arrow
from pyarrow import compute, csv

from graphmodel.history.pages import digest_of
from graphmodel.schema.declaration import Node, Relationship, Table, Type
from graphmodel.schema.pages import AUTHOR
from graphmodel.schema.readers import READER

_ITEM_SEPARATOR = "\x1f"  # XML cannot hold it, so no title or name has it
_ID_MASK = (1 << 56) - 1  # the importer's ids have no sign, and no more bits than this
_LEAST_BUFFER_BYTES = 4 << 20

_TYPES = {
    Type.INTEGER: ("long", arrow.int64()),
    Type.FLOAT: ("double", arrow.float64()),
    Type.BOOLEAN: ("boolean", arrow.bool_()),
    Type.STRING: ("string", arrow.large_string()),
    Type.DATETIME: ("datetime", arrow.timestamp("s")),
    Type.BYTES: ("byte[]", arrow.large_binary()),
    Type.INTEGERS: ("long[]", arrow.list_(arrow.int64())),
    Type.FLOATS: ("double[]", arrow.list_(arrow.float64())),
    Type.STRINGS: ("string[]", arrow.list_(arrow.string())),
}
_TEXTS = arrow.large_list(arrow.large_string())


class Staging:
    """A file for each label and for each kind of relationship."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[tuple[str, ...], Path] = {}
        self._shared: dict[Node, dict[Any, dict[str, Any]]] = {}
        self._keyless = 0
        self._longest_cell = 0

    def add(self, table: Table) -> None:
        element = table.element
        if not len(table):
            return
        if isinstance(element, Relationship):
            starts, ends = table.columns["start"], table.columns["end"]
            ends_of = _ends(element.start, _ids(starts), element.end, _ids(ends))
            self._append("relationships", element.type, ends_of | self._properties(table))
        elif isinstance(element, Node) and element.shared:
            rows = self._shared.setdefault(element, {})
            for cells in zip(*table.columns.values(), strict=True):
                row = dict(zip(table.columns, cells, strict=True))
                rows.setdefault(row[str(element.key)], row)
        else:
            assert isinstance(element, Node), "scores are set on a graph, not imported"
            self._add_nodes(element, element.label, table)

    def shared_rows(self, node: Node) -> Mapping[Any, Mapping[str, Any]]:
        return self._shared.get(node, {})

    def finish(self, readers: Collection[int]) -> list[str]:
        """The importer's arguments. `readers` are the authors who have both labels."""
        both = {*readers}
        for node, rows in self._shared.items():
            groups: dict[str, list[dict[str, Any]]] = {}
            for key, row in rows.items():
                reads = node == AUTHOR and key in both
                groups.setdefault(node.label + f":{READER.label}" * reads, []).append(row)
            for labels, group in groups.items():
                columns = {name: [row[name] for row in group] for name in group[0]}
                self._add_nodes(node, labels, Table(node, columns))
        return [
            "--id-type=integer",
            f"--array-delimiter=U+{ord(_ITEM_SEPARATOR):04X}",
            "--multiline-fields=true",
            f"--read-buffer-size={max(_LEAST_BUFFER_BYTES, 2 * self._longest_cell)}",
            *(f"--{kind}={name}={path.name}" for (kind, name, *_), path in self._files.items()),
        ]

    def _add_nodes(self, node: Node, labels: str, table: Table) -> None:
        if node.key:
            ids = _ids(table.columns[node.key])
        else:
            ids = arrow.array(np.arange(len(table)) + self._keyless)
            self._keyless += len(table)
        self._append("nodes", labels, {f":ID({node.label})": ids} | self._properties(table))
        for link in node.links:
            others = _ids(table.columns[link.column])
            mine, theirs = (node, ids.filter(others.is_valid())), (link.other, others.drop_null())
            ends = _ends(*mine, *theirs) if link.outgoing else _ends(*theirs, *mine)
            self._append("relationships", link.type, ends)

    def _properties(self, table: Table) -> dict[str, Any]:
        columns = {}
        for each in table.element.properties:
            if each.name in table.columns:
                cells = _cells(each.type, table.columns[each.name])
                columns[f"{each.name}:{_TYPES[each.type][0]}"] = cells
                if cells.type == arrow.large_string():
                    longest = compute.max(compute.binary_length(cells)).as_py() or 0
                    self._longest_cell = max(self._longest_cell, longest)
        return columns

    def _append(self, kind: str, name: str, columns: Mapping[str, Any]) -> None:
        key = kind, name, *columns
        if key not in self._files:
            self._files[key] = self._folder / f"{len(self._files)}.csv"
            self._files[key].write_text(",".join(columns) + "\n")
        with self._files[key].open("ab") as file:
            csv.write_csv(arrow.table(columns), file, csv.WriteOptions(include_header=False))


def _ends(start: Node, starts: Any, end: Node, ends: Any) -> dict[str, Any]:
    first, second = (AUTHOR if node == READER else node for node in (start, end))
    return {f":START_ID({first.label})": starts, f":END_ID({second.label})": ends}


def _ids(keys: Sequence[Any]) -> Any:
    numbers = [digest_of(key.encode()) for key in keys] if isinstance(keys[0], str) else keys
    return compute.bit_wise_and(arrow.array(numbers, arrow.int64()), _ID_MASK)


def _cells(kind: Type, values: Sequence[Any]) -> Any:
    cells = arrow.array(values, _TYPES[kind][1])
    if kind is Type.DATETIME:
        return compute.strftime(cells, "%Y-%m-%dT%H:%M:%SZ")
    if kind is Type.BYTES:
        _, offsets, data = cells.buffers()
        signed = np.frombuffer(data, np.int8)
        cells = arrow.LargeListArray.from_arrays(np.frombuffer(offsets, np.int64), signed)
    if _TYPES[kind][0].endswith("[]"):
        separator = arrow.scalar(_ITEM_SEPARATOR, arrow.large_string())
        return compute.binary_join(cells.cast(_TEXTS), separator)
    return cells
