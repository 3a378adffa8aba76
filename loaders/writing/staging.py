"""Tables as the CSV files of Neo4j's bulk importer, which is the other way to write them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as arrow
from pyarrow import csv

from graphmodel.schema import catalogue
from graphmodel.schema.declaration import Node, Relationship, Scores, Table
from graphmodel.schema.pages import AUTHOR
from graphmodel.schema.readers import READER
from loaders.spool import Spool
from loaders.writing.cells import ITEM_SEPARATOR, id_cells, longest_cell, property_cells

_LEAST_BUFFER_BYTES = 4 << 20
_SCORED = {element.node for element in catalogue.ELEMENTS if isinstance(element, Scores)}


class _ScoresById:
    def __init__(self, parts: Sequence[Any]) -> None:
        rows = arrow.concat_tables(parts).sort_by("id").combine_chunks()
        self._ids, self._rows = rows["id"].to_numpy(), rows.drop_columns("id")

    def columns_of(self, ids: Any) -> dict[str, Any]:
        """With empty cells for an id that has no scores."""
        wanted = ids.to_numpy()
        places = np.searchsorted(self._ids, wanted).clip(max=len(self._ids) - 1)
        rows = self._rows.take(arrow.array(places, mask=self._ids[places] != wanted))
        return dict(zip(rows.column_names, rows.columns, strict=True))


class Staging:
    """A file for each label and for each kind of relationship.

    The importer makes a node from one row, so nodes that can be scored wait for their scores.
    """

    def __init__(self, folder: Path, waiting: Spool) -> None:
        self._folder, self._waiting = folder, waiting
        self._files: dict[tuple[str, ...], Path] = {}
        self._shared: dict[Node, dict[Any, dict[str, Any]]] = {}
        self._scores: dict[Scores, list[Any]] = {}
        self._readers: set[int] = set()
        self._keyless = 0
        self._longest_cell = 0

    def add(self, table: Table) -> None:
        element, columns = table.element, table.columns
        if not len(table):
            return
        if isinstance(element, Relationship):
            ends = _ends(
                element.start, id_cells(columns["start"]), element.end, id_cells(columns["end"])
            )
            self._append("relationships", element.type, ends | property_cells(table))
            if element.start == READER:
                self._readers.update(columns["start"])
        elif isinstance(element, Scores):
            ids = {"id": id_cells(columns[str(element.node.key)])}
            self._scores.setdefault(element, []).append(arrow.table(ids | property_cells(table)))
        elif element.shared:
            rows = self._shared.setdefault(element, {})
            for cells in zip(*columns.values(), strict=True):
                row = dict(zip(columns, cells, strict=True))
                rows.setdefault(row[str(element.key)], row)
        else:
            self._add_nodes(element, element.label, table)

    def shared_rows(self, node: Node) -> Mapping[Any, Mapping[str, Any]]:
        return self._shared.get(node, {})

    def finish(self) -> list[str]:
        """The importer's arguments."""
        for node in self._shared:
            for labels, table in self._shared_tables(node):
                self._add_nodes(node, labels, table)
        scores = [(each.node.label, _ScoresById(parts)) for each, parts in self._scores.items()]
        for label, labels, columns in self._waiting:
            for scored, rows in scores:
                if scored == label:
                    columns |= rows.columns_of(columns[f":ID({label})"])
            self._append("nodes", labels, columns)
        return [
            "--id-type=integer",
            f"--array-delimiter=U+{ord(ITEM_SEPARATOR):04X}",
            "--multiline-fields=true",
            f"--read-buffer-size={max(_LEAST_BUFFER_BYTES, 2 * self._longest_cell)}",
            *(f"--{kind}={name}={path.name}" for (kind, name, *_), path in self._files.items()),
        ]

    def _shared_tables(self, node: Node) -> Iterator[tuple[str, Table]]:
        """By labels, of which an author who has read has two."""
        groups: dict[str, list[dict[str, Any]]] = {}
        for key, row in self._shared[node].items():
            reads = node == AUTHOR and key in self._readers
            groups.setdefault(node.label + f":{READER.label}" * reads, []).append(row)
        for labels, group in groups.items():
            yield labels, Table(node, {name: [row[name] for row in group] for name in group[0]})

    def _add_nodes(self, node: Node, labels: str, table: Table) -> None:
        if node.key:
            ids = id_cells(table.columns[node.key])
        else:
            ids = arrow.array(np.arange(len(table)) + self._keyless)
            self._keyless += len(table)
        columns = {f":ID({node.label})": ids} | property_cells(table)
        if node in _SCORED:
            self._waiting.put((node.label, labels, columns))
        else:
            self._append("nodes", labels, columns)
        for link in node.links:
            others = id_cells(table.columns[link.column])
            mine, theirs = (node, ids.filter(others.is_valid())), (link.other, others.drop_null())
            ends = _ends(*mine, *theirs) if link.outgoing else _ends(*theirs, *mine)
            self._append("relationships", link.type, ends)

    def _append(self, kind: str, name: str, columns: Mapping[str, Any]) -> None:
        key = kind, name, *columns
        if key not in self._files:
            self._files[key] = self._folder / f"{len(self._files)}.csv"
            self._files[key].write_text(",".join(columns) + "\n")
        self._longest_cell = max(self._longest_cell, *map(longest_cell, columns.values()))
        with self._files[key].open("ab") as file:
            csv.write_csv(arrow.table(columns), file, csv.WriteOptions(include_header=False))


def _ends(start: Node, starts: Any, end: Node, ends: Any) -> dict[str, Any]:
    first, second = (AUTHOR if node == READER else node for node in (start, end))
    return {f":START_ID({first.label})": starts, f":END_ID({second.label})": ends}
