"""Results on standard output, as a table for people or as JSON or CSV; notes on standard error."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len

from api.cli.app import Format

Row = Mapping[str, object]

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """A wiki's text without the characters that would command a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def inert(cell: object) -> object:
    """A cell that a spreadsheet will not take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def stars(count: int | None) -> str:
    return "★" * (count or 0)


def rows_of(**columns: Iterable[object]) -> list[Row]:
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def show(rows: Iterable[Row], output: Format, *, empty: str = "Nothing was found.") -> None:
    """Rows have the same keys. In a table, an integer under a key that ends in `stars` is drawn."""
    rows = list(rows)
    if output is Format.JSON:
        show_json(rows)
    elif not rows:
        note(empty)
    elif output is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(inert, rows[0]))
        writer.writerows([inert(_flat(cell)) for cell in row.values()] for row in rows)
    else:
        _show_table(rows)


def show_record(record: Row, output: Format) -> None:
    """One thing's facts, a line each."""
    if output is Format.JSON:
        show_json(record)
    elif output is Format.CSV:
        show([record], output)
    else:
        width = max(map(len, record))
        for name, value in record.items():
            print(f"{_heading(name):<{width}}  {_cell(name, value)}")


def show_with_facts(facts: Row, name: str, rows: Sequence[Row], output: Format) -> None:
    """Facts, and a table that goes with them. In CSV every row repeats the facts."""
    if output is Format.JSON:
        show_json({**facts, name: rows})
    elif output is Format.CSV:
        apart = ({f"{name}_{column}": cell for column, cell in row.items()} for row in rows or [{}])
        show(({**facts, **row} for row in apart), output)
    else:
        show_record(facts, output)
        if rows:
            print()
            show(rows, output)


def show_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=sys.stdout.isatty(), default=str))


def _show_table(rows: Sequence[Row]) -> None:
    columns = []
    for name in rows[0]:
        cells = [_heading(name), *(_cell(name, row[name]) for row in rows)]
        numeric = not name.endswith("stars") and any(type(r[name]) in (int, float) for r in rows)
        widths = list(map(cell_len, cells))
        widest = max(widths)
        gaps = (" " * (widest - width) for width in widths)
        columns.append(
            [gap + c if numeric else c + gap for c, gap in zip(cells, gaps, strict=True)]
        )
    for line in zip(*columns, strict=True):
        print("  ".join(line).rstrip())


def _heading(name: str) -> str:
    return printable(name.replace("_", " "))


def _cell(name: str, value: object) -> str:
    if value is None:
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and name.endswith("stars"):
        return stars(value)
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    if isinstance(value, list | tuple):
        return ", ".join(_cell("", item) for item in value)
    return printable(" ".join(str(value).split()))


def _flat(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value
