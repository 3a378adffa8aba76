"""The accounts that names stand for today, remembered so that a rename loses nothing."""

from collections.abc import Collection
from typing import NamedTuple

from graphmodel.database.connection import Transaction
from loaders.writing.masks import mask_of

_ACCOUNTS = """
UNWIND $names AS names
OPTIONAL MATCH (author:Author {name: names[0]}) USING INDEX SEEK author:Author(name)
WITH names, max(author.key) AS key
OPTIONAL MATCH (mask:Mask {name: names[1]}) WHERE key IS NULL
RETURN collect([names[0], coalesce(mask.name, names[0]), coalesce(key, mask.account)]) AS accounts
"""


class Identity(NamedTuple):
    name: str
    """To store: the one that was given or, if its author has gone, its mask."""
    account: int | None


def identities_of(transaction: Transaction, names: Collection[str]) -> dict[str, Identity]:
    [row] = transaction.run(_ACCOUNTS, names=[(name, mask_of(name)) for name in names])
    return {given: Identity(name, account) for given, name, account in row["accounts"]}
