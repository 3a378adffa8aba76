"""Keep pages of other sites from reading or writing through a visitor's browser."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.web.access import is_loopback
from api.web.responses import refused
from graphmodel.errors import ForbiddenError

# Orchestrators ask these by any name, and they tell nothing of the wiki.
_PROBES = ("/health", "/ready")

_SECURITY_HEADERS = {
    # The charts and GraphiQL write styles inline, and GraphiQL's fonts are data.
    "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "font-src data:; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    hosts: Collection[str]
    origins: Collection[str]
    local: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_SECURITY_HEADERS)
                headers.setdefault("cache-control", "no-cache")
            await send(message)

        checked = scope["type"] == "http" and scope["path"] not in _PROBES
        objection = self._objection(Headers(scope=scope)) if checked else None
        app = refused(ForbiddenError(objection)) if objection else self.app
        await app(scope, receive, send_secured)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "The server does not go by this name. Start it with --allow-host NAME."
        if origin is None:
            # A link from elsewhere may lead here, but an image or a script there may not.
            foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
            welcome = not foreign or headers.get("sec-fetch-dest") == "document"
        else:
            welcome = origin in (f"http://{host}", f"https://{host}", *self.origins)
        return None if welcome else "Another site may ask only if --allow-origin lists it."

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this server, but not an address."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            if is_loopback(name) or name in self.hosts:
                return True
            return not self.local and bool(ip_address(name))
        return False
