"""Which accounts are programs, and which are one person's."""

import re
from collections.abc import Mapping

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.errors import InputError

_BOT_WORD = re.compile(r"(?i:bot)(?=\b|[\d_])|Bot(?=[A-Z])")
_SURNAME = re.compile(r"(?<![A-Za-z])(?i:ab|tal|ca|cha|sa|tur|bar)bot\b")
_SOFTWARE = frozenset({
    "Conversion script", "Maintenance script", "MediaWiki default", "MediaWiki message delivery",
    "Template namespace initialisation script", "CommonsDelinker",
})  # fmt: skip


def is_bot_name(name: str) -> bool:
    """Wikis ask that a bot's name say so. An imported name starts with its wiki's prefix."""
    name = name.rpartition(">")[2]
    return name in _SOFTWARE or bool(_BOT_WORD.search(name) and not _SURNAME.search(name))


def normal_name(typed: str) -> str:
    """A user name as MediaWiki spells it, whose first letter is always a capital."""
    name = " ".join(typed.replace("_", " ").split())
    first = name[:1].upper()
    return first + name[1:] if len(first) == 1 and ">" not in name else name


def main_accounts(same_as: Mapping[str, str]) -> dict[str, str]:
    """The end of each account's chain of `same_as`."""
    mains: dict[str, str] = {}
    for name in same_as:
        chain: dict[str, None] = {}
        while name not in mains and same_as.get(name, name) != name:
            if name in chain:
                raise InputError(
                    f"same_as leads from {name!r} back to it. Leave it empty for the main account."
                )
            chain[name], name = None, same_as[name]
        mains |= dict.fromkeys(chain, mains.get(name, name))
    return mains


def joined_keys(keys: Ints, main_keys: Mapping[int, int]) -> Ints:
    """Each account's key replaced by that of its owner's main account."""
    distinct, places = np.unique(keys, return_inverse=True)
    return np.array([main_keys.get(key, key) for key in distinct.tolist()], np.int64)[places]
