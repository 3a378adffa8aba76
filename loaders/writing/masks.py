"""Take a name that the wiki has hidden out of ratings and profiles, and keep all else of them.

A mask is a hash of the name, so that loading the same file again finds the same rows.
"""

import json
from collections.abc import Collection
from hashlib import sha256

from graphmodel.database.connection import Transaction
from graphmodel.history.contributors import Contributor
from graphmodel.schema.declaration import Table
from graphmodel.schema.readers import MASK
from loaders.writing.statements import write

_NAMES_IN_USE = """
UNWIND $people AS person
WITH person[0] AS key, person[1] AS name WHERE NOT EXISTS { (:Author {key: key}) }
CALL (key, name) {
  MATCH (rating:Rating)
  WHERE rating.account = key OR (rating.account IS NULL AND rating.reader = name)
  RETURN rating.reader AS used
UNION
  MATCH (profile:Profile) WHERE profile.account = key OR name IN [profile.name, profile.same_as]
  RETURN CASE WHEN profile.account = key THEN profile.name ELSE name END AS used
}
WITH key, used WHERE NOT used STARTS WITH '#'
RETURN collect([used, key]) AS names
"""

_RATINGS = """
MATCH (rating:Rating) WHERE rating.reader IN $names
RETURN collect([rating.key, rating.reader, rating.revision, rating.aspect]) AS ratings
"""

# A contact is likely to spell the name.
_APPLY = """
CALL () {
  UNWIND $ratings AS keys
  MATCH (rating:Rating {key: keys[0]})
  CALL (keys) { MATCH (older:Rating {key: keys[1]}) DELETE older }
  SET rating.account = coalesce(rating.account, $accounts[rating.reader])
  SET rating.key = keys[1], rating.reader = $masks[rating.reader]
}
CALL () {
  MATCH (profile:Profile) WHERE $masks[profile.name] IS NOT NULL
  SET profile.account = $accounts[profile.name], profile.contact = null
  SET profile.name = $masks[profile.name]
}
CALL () {
  MATCH (profile:Profile) WHERE $masks[profile.same_as] IS NOT NULL
  SET profile.same_as = $masks[profile.same_as]
}
"""


def mask_of(name: str) -> str:
    """No wiki allows # in a name."""
    return f"#{sha256(name.encode()).hexdigest()[:16]}"


def rating_key(reader: str, revision: int | None, aspect: str) -> str:
    return json.dumps([reader, revision, aspect], ensure_ascii=False)


def mask_names(transaction: Transaction, hidden: Collection[Contributor]) -> None:
    """Those of these people who are no longer authors, under any name that they had."""
    people = [(person.key, person.name) for person in hidden]
    accounts = dict(transaction.run(_NAMES_IN_USE, people=people)[0]["names"]) if people else {}
    if not accounts:
        return
    masks = {name: mask_of(name) for name in accounts}
    [row] = transaction.run(_RATINGS, names=list(masks))
    keys = [(key, rating_key(masks[name], *vote)) for key, name, *vote in row["ratings"]]
    transaction.run(_APPLY, ratings=keys, masks=masks, accounts=accounts)
    rows = [(masks[name], account) for name, account in accounts.items()]
    write(transaction, [Table.of_rows(MASK, "name account", rows)], reuse=True)
