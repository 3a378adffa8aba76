"""The paper's evaluation, and the groups of pages that the user names for it."""

from collections.abc import Mapping
from pathlib import Path

from api.cli.answers.quwi.subjects import STALE, required
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError, LimitError
from queries.quwi import evaluation as queries

_LONGEST_LIST = 10_000_000  # characters


def report_on(graph: Graph, groups: Mapping[str, str | None]) -> queries.Report:
    pages = {name: _pages_of(graph, group) for name, group in groups.items() if group is not None}
    return required(queries.evaluate_wiki(graph, pages), STALE)


def _pages_of(graph: Graph, group: str) -> list[int]:
    kind, _, name = group.partition(":")
    match kind.casefold():
        case "category":
            return queries.pages_in_category(graph, name)
        case "template":
            return queries.pages_with_template(graph, name)
        case "list":
            return queries.pages_titled(graph, _titles_in(Path(name)))
    raise InputError(f"“{group}” is no group. Write category:NAME, template:NAME or list:FILE.")


def _titles_in(file: Path) -> list[str]:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(_LONGEST_LIST + 1)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Name another file.") from error
    except UnicodeError as error:
        raise InputError(f"{file}: it is not UTF-8 text. Save it so, a title a line.") from error
    if len(text) > _LONGEST_LIST:
        raise LimitError(f"{file}: it has over {_LONGEST_LIST:,} characters. List fewer titles.")
    return [line.strip() for line in text.splitlines() if line.strip()]
