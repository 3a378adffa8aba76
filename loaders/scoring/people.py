"""Say of each author what the people file, her name and her revisions tell."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from graphmodel.reputation.people import is_bot_name, main_accounts
from graphmodel.schema.declaration import Table
from graphmodel.schema.reputation import PEOPLE, SAME_AS
from loaders.writing.statements import write
from loaders.writing.writer import Writer

_ACCOUNTS = """
MATCH (author:Author)-[:WROTE]->(revision:Revision)
WITH author, max(revision.timestamp).epochSeconds AS active
RETURN collect([author.key, author.name, author.kind, author.flagged_bot, active]) AS accounts
"""

_PROFILES = "MATCH (profile:Profile) RETURN collect(properties(profile)) AS profiles"

_UNJOIN = "MATCH (:Author)-[joined:SAME_AS]->(:Author) DELETE joined"


class Account(NamedTuple):
    key: int
    name: str
    kind: str
    flagged_bot: bool | None
    last_active: int


@dataclass(frozen=True, slots=True)
class People:
    main_keys: dict[int, int]
    """For each account that is not its owner's main one."""
    kinds: dict[int, str]
    bots: set[int]


def settle_people(writer: Writer) -> People:
    people, table = read_people(writer)
    writer.write(table)
    with writer.transaction() as transaction:
        transaction.run(_UNJOIN)
        write(transaction, [Table.of_rows(SAME_AS, "start end", people.main_keys.items())])
    return people


def read_people(writer: Writer) -> tuple[People, Table]:
    accounts = (Account(*row) for row in writer.run(_ACCOUNTS)[0]["accounts"])
    return people_of(accounts, writer.run(_PROFILES)[0]["profiles"])


def people_of(
    everyone: Iterable[Account], people_file: Iterable[Mapping[str, Any]] = ()
) -> tuple[People, Table]:
    """Who is who, and the properties that say so."""
    accounts = {account.key: account for account in everyone}
    listed = {profile["name"]: profile for profile in people_file}
    keys = _keys_by_name(accounts, listed)
    profiles = {keys[name]: profile for name, profile in listed.items() if name in keys}
    main_keys = _main_keys(listed, keys)

    active = {key: account.last_active for key, account in accounts.items()}
    contacts = {key: profile.get("contact") for key, profile in profiles.items()}
    for key, main in sorted(main_keys.items()):
        active[main] = max(active[main], active[key])
        contacts[main] = contacts.get(main) or contacts.get(key)
    bots = {key for key, account in accounts.items() if _is_bot(account, profiles.get(key, {}))}
    left = {key for key, profile in profiles.items() if profile["left"]}
    rows = [(key, contacts.get(key), key in bots, key in left, active[key]) for key in accounts]
    people = People(main_keys, {key: account.kind for key, account in accounts.items()}, bots)
    return people, Table.of_rows(PEOPLE, "key contact bot left last_active", rows)


def _keys_by_name(
    accounts: Mapping[int, Account], listed: Mapping[str, Mapping[str, Any]]
) -> dict[str, int]:
    """An account outranks an imported name, and the file's account outranks a later namesake."""
    keys = {accounts[key].name: key for key in sorted(accounts)}
    return keys | {name: p["account"] for name, p in listed.items() if p.get("account") in accounts}


def _main_keys(listed: Mapping[str, Mapping[str, Any]], keys: Mapping[str, int]) -> dict[int, int]:
    mains = main_accounts({name: p["same_as"] for name, p in listed.items() if "same_as" in p})
    others = defaultdict(set)
    for name, main in mains.items():
        if name in keys:
            others[main].add(keys[name])
    # A main account that never edited has no node, so one of the others stands for her.
    pairs = ((key, keys.get(main, max(hers))) for main, hers in others.items() for key in hers)
    return {key: main for key, main in pairs if key != main}


def _is_bot(account: Account, profile: Mapping[str, Any]) -> bool:
    return bool(profile.get("bot", account.flagged_bot or is_bot_name(account.name)))
