"""Put a people file in place of the last one."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.reputation.people import main_accounts
from graphmodel.schema.declaration import Table
from graphmodel.schema.reputation import PROFILE
from loaders.audience.accounts import Identity, identities_of
from loaders.scoring.scoring import score
from loaders.tables.people import Profile, read_people
from loaders.writing.deleting import deleting_last
from loaders.writing.statements import write
from loaders.writing.writer import writing

_TAKE_PROFILES = """
MATCH (profile:Profile) WHERE profile.left IS NOT NULL
WITH profile, profile.name AS name, profile.account AS account
REMOVE profile.name
RETURN collect([name, account]) AS accounts, collect(elementId(profile)) AS profiles
"""


@dataclass(frozen=True)
class PeopleReport:
    people: int
    unmatched: list[str]
    """Names that no author has. They are kept, and apply once one does."""


def load_people(graph: Graph, path: Path) -> PeopleReport:
    profiles = read_people(path)
    try:
        main_accounts({each.name: each.same_as for each in profiles if each.same_as})
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    names = {name for each in profiles for name in (each.name, each.same_as) if name}
    with writing(graph) as writer:
        writer.mark(scores_stale=True)
        with writer.transaction() as transaction, deleting_last(transaction) as replaced:
            [earlier] = transaction.run(_TAKE_PROFILES)
            replaced += earlier["profiles"]
            identities, accounts = identities_of(transaction, names), dict(earlier["accounts"])
            rows = [_row(each, identities, accounts) for each in profiles]
            write(
                transaction, [Table.of_rows(PROFILE, "name account contact bot left same_as", rows)]
            )
        score(writer)
    return PeopleReport(len(profiles), [name for name, account, *_ in rows if account is None])


def _row(
    profile: Profile, identities: Mapping[str, Identity], earlier: Mapping[str, int]
) -> tuple[Any, ...]:
    name, account = identities[profile.name]
    contact = profile.contact if name == profile.name else None
    same_as = profile.same_as and identities[profile.same_as].name
    return name, account or earlier.get(name), contact, profile.bot, profile.left, same_as
