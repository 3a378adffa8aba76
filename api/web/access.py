"""Who may ask, and as whom."""

import getpass
import logging
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path

from api.web.tokens import digest_of, readers_in
from graphmodel.errors import ForbiddenError, InputError

LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))
_SHORTEST_TOKEN = 16
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")

_log = logging.getLogger(__name__)

Networks = Sequence[IPv4Network | IPv6Network]


class UnknownClientError(ForbiddenError):
    code = "UNAUTHENTICATED"


@dataclass(frozen=True, slots=True)
class Client:
    reader: str | None = None
    stranger: bool = False


@dataclass(frozen=True)
class Access:
    """With nothing set, the server is for this machine's user alone."""

    token: str | None = None
    """Lets its holders read."""
    tokens: Path | None = None
    """Personal ones, whose holders also vote."""
    reader_header: str | None = None
    proxies: Networks = LOOPBACK
    """The addresses from which `reader_header` is believed."""
    public: bool = False

    def __post_init__(self) -> None:
        if self.token is not None and len(self.token) < _SHORTEST_TOKEN:
            raise InputError(f"The token is short. Use {_SHORTEST_TOKEN} characters or more.")
        if self.tokens:
            readers_in(self.tokens)

    @property
    def local(self) -> bool:
        return not (self.token or self.tokens or self.reader_header or self.public)

    def client(self, headers: Mapping[str, str], peer: str) -> Client:
        if self.local:
            if any(name in headers for name in _FORWARDING):
                raise ForbiddenError(
                    "This server is for its own machine. Behind a proxy, start it with "
                    "--reader-header, a token or --public."
                )
            return Client(getpass.getuser())
        if self.reader_header and is_in(peer, self.proxies):
            # Headers are read as Latin-1, and proxies send UTF-8.
            name = headers.get(self.reader_header, "").encode("latin-1").decode(errors="replace")
            if name.strip():
                return Client(name.strip())
        scheme, _, token = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._holder(digest_of(token.strip()))
        if self.public:
            return Client(stranger=True)
        raise UnknownClientError("This wiki is private. Send `Authorization: Bearer TOKEN`.")

    def _holder(self, digest: str) -> Client:
        if self.token and secrets.compare_digest(digest, digest_of(self.token)):
            return Client()
        try:
            # Read each time, so that a revoked token stops working at once.
            if self.tokens and (reader := readers_in(self.tokens).get(digest)):
                return Client(reader)
        except (OSError, InputError) as error:
            _log.error("No personal token can be checked: %s", error)
        raise UnknownClientError("The token is not known here. Ask for a new one.")


def is_in(address: str, networks: Networks) -> bool:
    with suppress(ValueError):
        return any(ip_address(address) in network for network in networks)
    return False


def is_loopback(host: str) -> bool:
    return host == "localhost" or is_in(host, LOOPBACK)
