"""Values as the bulk importer reads them: its column types, its ids and its lists."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as arrow
from pyarrow import compute

from graphmodel.history.pages import digest_of
from graphmodel.schema.declaration import Table, Type

ITEM_SEPARATOR = "\x1f"  # XML cannot hold it, so no title or name has it
_ID_MASK = (1 << 56) - 1  # the importer's ids have no sign, and no more bits than this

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


def property_cells(table: Table) -> dict[str, Any]:
    """An Arrow array for each property of the table, by its header."""
    return {
        f"{each.name}:{_TYPES[each.type][0]}": _cells(each.type, table.columns[each.name])
        for each in table.element.properties
        if each.name in table.columns
    }


def id_cells(keys: Sequence[Any]) -> Any:
    numbers = [digest_of(key.encode()) for key in keys] if isinstance(keys[0], str) else keys
    return compute.bit_wise_and(arrow.array(numbers, arrow.int64()), _ID_MASK)


def longest_cell(cells: Any) -> int:
    """In bytes. Only a text or a list can be long."""
    if cells.type != arrow.large_string():
        return 0
    return compute.max(compute.binary_length(cells)).as_py() or 0


def _cells(kind: Type, values: Sequence[Any]) -> Any:
    cells = arrow.array(values, _TYPES[kind][1])
    if kind is Type.DATETIME:
        return compute.strftime(cells, "%Y-%m-%dT%H:%M:%SZ")
    if kind is Type.BYTES:
        _, offsets, data = cells.buffers()
        signed = np.frombuffer(data, np.int8)
        cells = arrow.LargeListArray.from_arrays(np.frombuffer(offsets, np.int64), signed)
    if _TYPES[kind][0].endswith("[]"):
        separator = arrow.scalar(ITEM_SEPARATOR, arrow.large_string())
        return compute.binary_join(cells.cast(_TEXTS), separator)
    return cells
