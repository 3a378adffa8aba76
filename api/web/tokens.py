"""The file of personal tokens. A line has a token's SHA-256 and its reader's name."""

import hashlib
import secrets
from pathlib import Path

from graphmodel.database.home import write_privately
from graphmodel.errors import InputError


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def readers_in(path: Path) -> dict[str, str]:
    """Names by digest."""
    readers = {}
    for number, line in enumerate(path.read_text("utf-8", "replace").splitlines(), 1):
        digest, _, name = line.strip().partition(" ")
        if len(digest) == len(digest_of("")) and name:
            readers[digest] = name
        elif digest:
            raise InputError(f"{path}, line {number}: not from `phrasegraph token`. Delete it.")
    return readers


def issue(path: Path, reader: str) -> str:
    """A new token, in place of any that the reader had."""
    token = secrets.token_urlsafe(32)
    _write(path, _without(path, reader) | {digest_of(token): reader})
    return token


def revoke(path: Path, reader: str) -> None:
    if reader not in readers_in(path).values():
        raise InputError(f"{path} has no token for {reader}. Check the name.")
    _write(path, _without(path, reader))


def _without(path: Path, reader: str) -> dict[str, str]:
    readers = readers_in(path) if path.exists() else {}
    return {digest: name for digest, name in readers.items() if name != reader}


def _write(path: Path, readers: dict[str, str]) -> None:
    write_privately(path, "".join(f"{digest} {name}\n" for digest, name in readers.items()))
