"""The demo wiki as the files that a user would bring: a dump, views, ratings and people."""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random

from graphmodel.times import DAY
from loaders.demo.export import ExportPage, write_dump
from loaders.demo.story import Cast, Story, day_of, midnight, read_cast, read_stories
from loaders.demo.wiki import SITE, play

_DAYS_OF_VIEWS = 90
_ASPECTS = ("accuracy", "clarity", "completeness")
_PEOPLE_COLUMNS = ("name", "contact", "bot", "left", "same_as")

_Row = Sequence[object]


@dataclass(frozen=True)
class DemoFiles:
    dump: Path
    views: Path
    ratings: Path
    people: Path


def write_demo(folder: Path) -> DemoFiles:
    """Write the demo wiki, which is the same every time."""
    cast, stories = read_cast(), read_stories()
    pages = play(stories, cast)
    by_title = {page.title: page for page in pages}
    told = [(story, by_title[story.last_title]) for story in stories]
    views = (row for story, page in told for row in _views(story, page, cast))
    ratings = (row for story, page in told for row in _ratings(story, page, cast))
    people = ([person.get(column) for column in _PEOPLE_COLUMNS] for person in cast.people)
    folder.mkdir(parents=True, exist_ok=True)
    return DemoFiles(
        dump=write_dump(folder / "sallowmere.xml", SITE, pages),
        views=_write_csv(folder / "views.csv", ("title", "date", "views"), views),
        ratings=_write_csv(
            folder / "ratings.csv",
            ("reader", "title", "revision", "aspect", "stars", "date"),
            ratings,
        ),
        people=_write_csv(folder / "people.csv", _PEOPLE_COLUMNS, people),
    )


def _views(story: Story, page: ExportPage, cast: Cast) -> Iterator[_Row]:
    random = Random(f"views of {page.title}")
    for age in reversed(range(_DAYS_OF_VIEWS)):
        day = cast.last_day - timedelta(age)
        usual = story.views * (1.6 if day.isoweekday() > 5 else 1)
        views = math.ceil(usual * random.uniform(0.6, 1.4))
        if views and day >= day_of(page.revisions[0].timestamp):
            yield page.title, day, views


def _ratings(story: Story, page: ExportPage, cast: Cast) -> Iterator[_Row]:
    """Each reader rates the page as it stood at the end of some day."""
    random = Random(f"ratings of {page.title}")
    for reader in random.sample(cast.readers, story.raters):
        day = day_of(random.randrange(page.revisions[0].timestamp, midnight(cast.last_day)))
        read = max(each.id for each in page.revisions if each.timestamp < midnight(day) + DAY)
        for aspect in random.sample(_ASPECTS, random.randint(1, len(_ASPECTS))):
            stars = min(5, max(1, story.stars + random.choice((-1, 0, 0, 1))))
            yield reader, page.title, read, aspect, stars, day


def _write_csv(path: Path, header: _Row, rows: Iterable[_Row]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
    return path
