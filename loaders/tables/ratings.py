"""A file of readers' votes."""

from dataclasses import dataclass
from pathlib import Path

from graphmodel.errors import InputError
from graphmodel.ratings import OVERALL, normal_aspect
from graphmodel.reputation.people import normal_name
from graphmodel.reputation.stars import MOST_STARS
from loaders.tables.cells import whole_number
from loaders.tables.table import Column, read_sheet

READER = Column("reader", ("user name", "user", "rater", "voter", "name"), required=True)
TITLE = Column("title", ("page title", "page", "article"))
REVISION = Column("revision", ("revision id", "rev id", "oldid", "rev"))
ASPECT = Column("aspect", ("criterion", "dimension"))
STARS = Column("stars", ("rating", "score", "vote"), required=True)
DATE = Column("date", ("timestamp", "time", "rated at", "when"))


@dataclass(frozen=True, slots=True)
class Ballot:
    """A vote as it was cast. It names a revision, or else a title and a time."""

    reader: str
    title: str | None
    revision: int | None
    aspect: str
    stars: int | None
    """None withdraws the reader's vote."""
    time: int | None


def read_ratings(path: Path) -> list[Ballot]:
    sheet = read_sheet(path, (READER, TITLE, REVISION, ASPECT, STARS, DATE))
    moments = sheet.values(DATE, sheet.date_parser(DATE))
    rows = zip(
        sheet.filled(READER, normal_name),
        sheet.values(TITLE, str),
        sheet.values(REVISION, whole_number),
        [aspect or OVERALL for aspect in sheet.values(ASPECT, _aspect)],
        [stars or None for stars in sheet.filled(STARS, _stars)],
        [int(moment.time.timestamp()) if moment else None for moment in moments],
        strict=True,
    )
    ballots = [Ballot(*cells) for cells in rows]
    for row, ballot in enumerate(ballots):
        if ballot.revision is None and (ballot.title is None or ballot.time is None):
            raise sheet.fault(
                row, "what was read is unknown. Give a revision, or a title and date."
            )
    return ballots


def _aspect(cell: str) -> str:
    try:
        return normal_aspect(cell)
    except InputError as error:
        raise ValueError(f"cannot be used. {str(error).rstrip('.')}") from None


def _stars(cell: str) -> int:
    if cell.lower() == "withdrawn":
        return 0
    stars = cell.count("★") or whole_number(cell)
    if not 1 <= stars <= MOST_STARS:
        raise ValueError(f"is not from 1 to {MOST_STARS}. To take a vote back, write 'withdrawn'")
    return stars
