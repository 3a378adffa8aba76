"""The people file: what the wiki does not say about its accounts."""

from dataclasses import dataclass
from pathlib import Path

from graphmodel.reputation.people import normal_name
from loaders.tables.cells import yes_or_no
from loaders.tables.table import Column, read_sheet

NAME = Column("name", ("user name", "user", "account", "author"), required=True)
CONTACT = Column("contact", ("email", "email address", "mail", "contact details"))
BOT = Column("bot", ("is bot", "robot"))
LEFT = Column("left", ("has left", "departed", "gone"))
SAME_AS = Column("same_as", ("main account", "alias of", "same person as"))


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    contact: str | None
    bot: bool | None
    """None leaves it to the name and the wiki."""
    left: bool
    same_as: str | None
    """Another account of the same person, nearer to her main one."""


def read_people(path: Path) -> list[Profile]:
    sheet = read_sheet(path, (NAME, CONTACT, BOT, LEFT, SAME_AS))
    rows = zip(
        sheet.filled(NAME, normal_name),
        sheet.values(CONTACT, str),
        sheet.values(BOT, yes_or_no),
        map(bool, sheet.values(LEFT, yes_or_no)),
        sheet.values(SAME_AS, normal_name),
        strict=True,
    )
    profiles: dict[str, Profile] = {}
    for row, cells in enumerate(rows):
        profile = Profile(*cells)
        if profiles.setdefault(profile.name, profile) != profile:
            raise sheet.fault(row, f"{profile.name!r} is listed twice. Keep one row.")
    return list(profiles.values())
