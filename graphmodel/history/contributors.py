"""Who saved a revision, and the key that identifies them in any source."""

import ipaddress
import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

NOBODY = 0
"""The key of a hidden or unknown contributor, who has no node and is never met twice."""


class Kind(StrEnum):
    REGISTERED = "registered"
    IP = "ip"
    TEMPORARY = "temporary"
    IMPORTED = "imported"
    HIDDEN = "hidden"
    UNKNOWN = "unknown"


class Contributor(NamedTuple):
    key: int
    """The user id; without an account, a negative hash of kind and name."""
    name: str | None
    kind: Kind


HIDDEN = Contributor(NOBODY, None, Kind.HIDDEN)
UNKNOWN = Contributor(NOBODY, None, Kind.UNKNOWN)

_TEMPORARY_NAME = re.compile(r"~\d{4}-")
# The software before MediaWiki masked the last number of an address.
_MASKED_ADDRESS = re.compile(r"(\d{1,3}\.){3}xxx")


@lru_cache(maxsize=1 << 14)
def contributor(name: str | None, user_id: int = 0) -> Contributor:
    """The contributor that a source names. Sources disagree on tags, so the name decides."""
    if not name:
        return UNKNOWN
    if user_id > 0:
        kind = Kind.TEMPORARY if _TEMPORARY_NAME.match(name) else Kind.REGISTERED
        return Contributor(user_id, name, kind)
    kind = Kind.IP if _is_address(name) else Kind.IMPORTED
    return Contributor(unregistered_key(kind, name), name, kind)


def unregistered_key(kind: str, name: str) -> int:
    return -1 - (xxh3_64_intdigest(f"{kind}:{name}".encode()) >> 2)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return _MASKED_ADDRESS.fullmatch(name) is not None
    return True
