"""Reads the script, which tells each page's story.

    page Marsh                        begins a story
    with episodes=50 views=300        optional: the numbers of `Story`
    2023-01-09 Odalys adds Herons | the edit's summary
      An indented line is wikitext,
        and one indented further continues it.

A step is a date, a name, a verb and the verb's argument. `wiki.py` says what the verbs do.
"""

import re
import tomllib
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path
from textwrap import dedent

from graphmodel.history.contributors import Contributor, contributor
from graphmodel.times import MINUTE

SCRIPT = Path(__file__).with_name("script")

_STEP = re.compile(r"(\S+) (\S+) (\w+) ?(.*?)(?: ?\| (.*))?")


@dataclass(frozen=True)
class Step:
    timestamp: int
    who: str
    verb: str
    argument: str = ""
    body: str = ""
    summary: str | None = None


@dataclass(frozen=True)
class Story:
    title: str
    steps: tuple[Step, ...]
    episodes: int = 0
    """How often passers-by come, to polish, chatter or vandalise."""
    views: int = 0
    """On an ordinary day."""
    raters: int = 0
    stars: int = 3
    """What a rater tends to give."""

    @property
    def last_title(self) -> str:
        return [self.title, *(step.argument for step in self.steps if step.verb == "renames")][-1]


@dataclass(frozen=True)
class Cast:
    """Who takes part, and what passers-by write. See `script/cast.toml`."""

    last_day: date
    accounts: list[str]
    people: list[dict[str, str]]
    bot: str
    gardeners: list[str]
    visitors: list[str]
    vandals: list[str]
    readers: list[str]
    graffiti: list[str]
    asides: list[str]
    wordings: dict[str, str]
    links: dict[str, str]

    def contributor(self, name: str) -> Contributor:
        return contributor(name, self.accounts.index(name) + 1 if name in self.accounts else 0)


def read_cast() -> Cast:
    return Cast(**tomllib.loads((SCRIPT / "cast.toml").read_text(encoding="utf-8")))


def read_stories() -> list[Story]:
    paths = sorted(SCRIPT.glob("*.txt"))
    return [story for path in paths for story in parse(path.read_text(encoding="utf-8"))]


def parse(script: str) -> list[Story]:
    return [_story(text) for text in re.split(r"^page ", script, flags=re.MULTILINE)[1:]]


def midnight(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())


def day_of(timestamp: int) -> date:
    return datetime.fromtimestamp(timestamp, UTC).date()


def _story(text: str) -> Story:
    title, *entries = re.split(r"\n+(?=\S)", text.replace("\n    ", " ").strip())
    settings = entries.pop(0) if entries[0].startswith("with ") else ""
    numbers = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", settings)}
    return Story(title, tuple(map(_step, entries, range(len(entries)))), **numbers)


def _step(entry: str, position: int) -> Step:
    line, _, body = entry.partition("\n")
    if not (match := _STEP.fullmatch(line)):
        raise ValueError(f"Not a step: {line}")
    day, who, verb, argument, summary = match.groups()
    # Steps of one day happen in the order in which they are written.
    timestamp = midnight(date.fromisoformat(day)) + (9 * 60 + 17 * position) * MINUTE + len(entry)
    return Step(timestamp, who, verb, argument, dedent(body), summary)
