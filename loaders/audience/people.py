"""Put a people file in place of the last one."""

from dataclasses import dataclass
from pathlib import Path

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.reputation.people import main_accounts
from graphmodel.schema.declaration import Table
from graphmodel.schema.reputation import PROFILE
from loaders.audience.accounts import accounts_by_name
from loaders.scoring.scoring import score
from loaders.tables.people import read_people
from loaders.writing.statements import write
from loaders.writing.writer import writing

_TAKE_PROFILES = """
MATCH (profile:Profile) WHERE profile.left IS NOT NULL
WITH profile, profile.name AS name, profile.account AS account
DELETE profile
RETURN collect([name, account]) AS accounts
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
    names = [profile.name for profile in profiles]
    with writing(graph) as writer:
        writer.mark(scores_stale=True)
        with writer.transaction() as transaction:
            earlier = dict(transaction.run(_TAKE_PROFILES)[0]["accounts"])
            accounts = earlier | accounts_by_name(transaction, names)
            rows = [
                (
                    each.name,
                    accounts.get(each.name),
                    each.contact,
                    each.bot,
                    each.left,
                    each.same_as,
                )
                for each in profiles
            ]
            table = Table.of_rows(PROFILE, "name account contact bot left same_as", rows)
            write(transaction, [table])
        score(writer)
    return PeopleReport(len(profiles), [name for name in names if accounts.get(name) is None])
