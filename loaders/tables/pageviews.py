"""Wikimedia's pageview files: hourly ones, and `pageview_complete` by day and by month."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from urllib.parse import unquote, urlsplit

from graphmodel.errors import InputError
from graphmodel.history.site import Site
from graphmodel.times import DAY, HOUR
from loaders.tables.files import chunks_of
from loaders.tables.views import ViewRow, month_of

_NAME = re.compile(r"pageviews-(\d{4})(\d\d)(\d\d)?-(?:(\d\d)0000|(user|spider|automated))\b")
_COUNTS = re.compile(r"([A-_])(\d{1,15})")
_SUFFIXES = {
    "wikipedia": "", "wikibooks": ".b", "wiktionary": ".d", "wikinews": ".n", "wikiquote": ".q",
    "wikisource": ".s", "wikiversity": ".v", "wikivoyage": ".voy", "wikimedia": ".m",
    "mediawiki": ".w", "wikidata": ".wd", "wikimediafoundation": ".f",
}  # fmt: skip
_LONGEST_LINE = 1 << 20


@dataclass(frozen=True)
class PageviewFile:
    path: Path
    start: int
    end: int

    @property
    def hourly(self) -> bool:
        return self.end - self.start == HOUR


def as_pageview_file(path: Path) -> PageviewFile | None:
    """The file's period, which only its name gives; None if the name is not Wikimedia's."""
    if not (name := _NAME.match(path.name)):
        return None
    year, month, day, hour, agent = name.groups()
    if agent not in (None, "user"):
        raise InputError(f"{path} counts programs, not readers. Give only the -user files.")
    try:
        date = datetime(int(year), int(month), int(day or 1), int(hour or 0), tzinfo=UTC)
    except ValueError:
        raise InputError(f"{path} has no real date in its name. Restore its name.") from None
    seconds = int(date.timestamp())
    if hour:
        return PageviewFile(path, seconds - HOUR, seconds)  # named after the end of its hour
    return PageviewFile(path, *((seconds, seconds + DAY) if day else month_of(date)))


def project_of(site: Site) -> str | None:
    """The wiki as `pageview_complete` names it, such as `en.wikipedia`, if it is Wikimedia's."""
    project = (urlsplit(site.url or "").hostname or "").removesuffix(".org").removeprefix("www.")
    return project if project.rpartition(".")[2] in _SUFFIXES else None


def read_pageviews(file: PageviewFile, project: str) -> Iterator[ViewRow]:
    """The rows of one project, out of a file that has all of them."""
    codes = _hourly_codes(project) if file.hourly else (project, f"www.{project}")
    for line in _lines_starting(file.path, codes):
        try:
            yield _hourly_row(line, file) if file.hourly else _complete_row(line, file)
        except ValueError:
            raise InputError(
                f"{file.path} has a line that is not a count of views: {line[:80]!r}. "
                "Download the file again."
            ) from None


def _hourly_codes(project: str) -> tuple[str, str]:
    """For the desktop site and for the mobile one."""
    language, _, family = project.rpartition(".")
    if family not in _SUFFIXES:
        raise InputError(f"{project!r} is not a Wikimedia project. Name one like en.wikipedia.")
    suffix = _SUFFIXES[family]
    return (
        (f"{language}{suffix}", f"{language}.m{suffix}")
        if language
        else (f"www{suffix}", f"m{suffix}")
    )


def _lines_starting(path: Path, codes: tuple[str, ...]) -> Iterator[str]:
    """Nearly every line is another project's, so whole blocks are searched, and not split."""
    wanted = re.compile(f"\n(?:{'|'.join(map(re.escape, codes))}) ([^\r\n]*)".encode())
    unfinished = b""
    for chunk in chain(chunks_of(path), [b"\n"]):
        lines, _, unfinished = (unfinished + chunk).rpartition(b"\n")
        if len(unfinished) > _LONGEST_LINE:
            raise InputError(f"{path} is not made of short lines. Download the file again.")
        for line in wanted.findall(b"\n" + lines):
            yield line.decode(errors="replace")


def _hourly_row(line: str, file: PageviewFile) -> ViewRow:
    title, views, _ = line.rsplit(" ", 2)
    return ViewRow(_title(title), [(file.start, file.end, _count(views))])


def _complete_row(line: str, file: PageviewFile) -> ViewRow:
    # The page id is left out: on a redirect's row it is sometimes the target's.
    title, *_, total, letters = line.split(" ")
    step = HOUR if file.end - file.start == DAY else DAY
    starts = {
        file.start + (ord(letter) - ord("A")) * step: int(count)
        for letter, count in _COUNTS.findall(letters)
    }
    if sum(starts.values()) != _count(total) or max(starts, default=0) >= file.end:
        return ViewRow(_title(title), [(file.start, file.end, _count(total))])
    return ViewRow(_title(title), [(start, start + step, count) for start, count in starts.items()])


def _count(field: str) -> int:
    if not field.isdecimal() or len(field) > 15:
        raise ValueError(field)
    return int(field)


def _title(field: str) -> str:
    if field.startswith('"') and field.endswith('"') and '\\"' in field:
        field = field[1:-1].replace('\\"', '"')
    # Early files encode their titles. No real title has a percent sign before two hex digits.
    return unquote(field)
