"""Take the name of an author who has left the graph out of ratings and profiles.

The wiki may have hidden it. A mask is a hash of the name, so that loading the same file again finds
the same rows; and they keep her key, so that they are hers again if she returns.
"""

import json
from collections.abc import Collection
from hashlib import sha256

from graphmodel.database.connection import Transaction
from graphmodel.history.contributors import Contributor
from graphmodel.schema.declaration import Table
from graphmodel.schema.readers import MASK
from loaders.writing.statements import write

_SIGN = "#"  # no wiki allows it in a name

# A name that a remaining author has is not hidden, so only rows with the key of one who left count.
_IN_USE = """
UNWIND $people AS person
WITH person[0] AS key, person[1] AS name WHERE NOT EXISTS { (:Author {key: key}) }
WITH collect(key) AS keys,
  collect(CASE WHEN NOT EXISTS { (:Author {name: name}) } THEN name END) AS names
WHERE size(keys) > 0
RETURN COLLECT {
  MATCH (r:Rating) WHERE r.account IN keys OR (r.account IS NULL AND r.reader IN names)
  RETURN [r.reader, r.account, r.revision, r.aspect]
} AS ratings, COLLECT {
  MATCH (p:Profile) WHERE p.account IN keys OR (p.account IS NULL AND p.name IN names)
  RETURN [p.name, p.account]
} AS profiles, COLLECT {
  MATCH (p:Profile) WHERE p.same_as IN names RETURN [p.same_as, null]
} AS mains
"""

_MASK_RATINGS = """
UNWIND $ratings AS row
MATCH (rating:Rating {key: row[0]})
CALL (row) { MATCH (older:Rating {key: row[1]}) DELETE older }
SET rating.key = row[1], rating.reader = row[2], rating.account = row[3]
"""

# A contact is likely to spell the name.
_MASK_PROFILES = """
CALL () {
  MATCH (other:Profile) WHERE other.same_as IN $mains SET other.same_as = $masks[other.same_as]
}
MATCH (profile:Profile) WHERE profile.name IN $names
SET profile.account = $accounts[profile.name], profile.contact = null
SET profile.name = $masks[profile.name]
"""


def mask_of(name: str) -> str:
    return _SIGN + sha256(name.encode()).hexdigest()[:16]


def is_mask(name: str) -> bool:
    return name.startswith(_SIGN)


def rating_key(reader: str, revision: int | None, aspect: str) -> str:
    return json.dumps([reader, revision, aspect], ensure_ascii=False)


def mask_departed(transaction: Transaction, people: Collection[Contributor]) -> None:
    """Those of these people who are no longer authors, under any name that they had."""
    named = [(person.key, person.name) for person in people if person.name]
    keys = {name: key for key, name in named}
    found = transaction.run(_IN_USE, people=named)
    ratings, profiles, mains = found[0].values() if found else ([], [], [])
    accounts = {name: account or keys[name] for name, account, *_ in mains + ratings + profiles}
    masks = {name: mask_of(name) for name in accounts if not is_mask(name)}
    if not masks:
        return
    rows = [
        (rating_key(name, *vote), rating_key(masks[name], *vote), masks[name], accounts[name])
        for name, _, *vote in ratings
        if name in masks
    ]
    transaction.run(_MASK_RATINGS, ratings=rows)
    names = [name for name, _ in profiles if name in masks]
    led_to = [*names, *(name for name, _ in mains)]
    transaction.run(_MASK_PROFILES, names=names, mains=led_to, masks=masks, accounts=accounts)
    stored = [(mask, accounts[name]) for name, mask in masks.items()]
    write(transaction, [Table.of_rows(MASK, "name account", stored)], reuse=True)
