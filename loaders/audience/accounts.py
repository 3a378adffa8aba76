"""The accounts that names stand for today, remembered so that a rename loses nothing."""

from collections.abc import Collection

from graphmodel.database.connection import Transaction

_ACCOUNTS = """
UNWIND $names AS name
MATCH (author:Author {name: name}) USING INDEX SEEK author:Author(name)
WITH name, max(author.key) AS key
RETURN collect([name, key]) AS accounts
"""


def accounts_by_name(transaction: Transaction, names: Collection[str]) -> dict[str, int]:
    return dict(transaction.run(_ACCOUNTS, names=list(names))[0]["accounts"])
