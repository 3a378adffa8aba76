"""How a server is set up. An unsafe mix is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from api.graphql.budget import Budget
from api.web.access import Access, is_loopback
from graphmodel.errors import InputError

DEFAULT_ADDRESS = "127.0.0.1"
DEFAULT_CACHE_MEGABYTES = 128
_HOST = r"([\w.-]+|\[[\da-f:]+\])"


@dataclass(frozen=True)
class Settings:
    address: str = DEFAULT_ADDRESS
    access: Access = field(default_factory=Access)
    hosts: Sequence[str] = ()
    origins: Sequence[str] = ()
    budget: Budget = field(default_factory=Budget)
    cache_bytes: int = DEFAULT_CACHE_MEGABYTES << 20

    def __post_init__(self) -> None:
        if self.access.local and (self.hosts or not is_loopback(self.address)):
            raise InputError(
                "Other machines could read the whole wiki. Set PHRASEGRAPH_TOKEN, or give "
                "--tokens, --reader-header or --public."
            )
        for host in self.hosts:
            if not re.fullmatch(_HOST, host):
                raise InputError(f"“{host}” is not a host's name. Write it as wiki.example.org.")
        for origin in self.origins:
            if not re.fullmatch(rf"https?://{_HOST}(:\d+)?", origin):
                raise InputError(f"“{origin}” is not an origin. Write it as https://example.org.")
