"""A conversation with one wiki's Action API: one request at a time, logged in if need be."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx
import orjson

from graphmodel.errors import InputError, LimitError
from loaders.dumps.sources import TIMEOUT_SECONDS, user_agent
from loaders.live.address import PASSWORD_VARIABLE, USERNAME_VARIABLE, api_address, login_for
from loaders.live.manners import MAX_LAG_SECONDS, Pace, TryLaterError, patiently

Json = dict[str, Any]

REPLY_BYTES = 128 << 20
_LONGEST_QUERY = 2_000
_BUSY_STATUSES = (408, 429)
_BUSY_CODES = ("maxlag", "ratelimited", "readonly", "internal_api_error")
_LOGGED_OUT = "assertuserfailed"


class Client:
    def __init__(self, http: httpx.Client, url: httpx.URL, *, allow_http: bool = False) -> None:
        self._http, self._pace = http, Pace(url.host)
        self.requests = 0
        self.api = patiently(lambda: self._find_api(url))
        self._login = login_for(url, self.api, allow_http=allow_http)
        if self._login:
            self._log_in(*self._login)

    def query(self, **parameters: object) -> Iterator[Json]:
        """Each part of the answer to `action=query`. A list is sent as its values."""
        onward: Json = {}
        while True:
            reply = self._ask({"action": "query", **parameters, **onward})
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            if reply["continue"] == onward:
                raise LimitError(
                    f"{self.api} cannot fit the next revision in a reply. "
                    "Raise the wiki's $wgAPIMaxResultSize, or load its dump."
                )
            onward = reply["continue"]

    def items(self, name: str, /, **parameters: object) -> Iterator[Json]:
        """One list of the answer, from all of its parts."""
        for part in self.query(**parameters):
            yield from part.get(name, ())

    def _ask(self, parameters: Json) -> Json:
        if not self._login:
            return self._accepted(self._call(parameters))
        # Without this a lapsed session would go on as nobody, and see less.
        parameters = parameters | {"assert": "user"}
        reply = self._call(parameters)
        if reply.get("error", {}).get("code") in (_LOGGED_OUT, "readapidenied"):
            self._log_in(*self._login)
            reply = self._call(parameters)
        return self._accepted(reply)

    def _log_in(self, name: str, password: str) -> None:
        self._http.cookies.clear()
        tokens = self._accepted(self._call({"action": "query", "meta": "tokens", "type": "login"}))
        form = {"lgname": name, "lgpassword": password}
        form["lgtoken"] = tokens["query"]["tokens"]["logintoken"]
        outcome = self._accepted(self._call({"action": "login", **form}))["login"]
        if outcome["result"] != "Success":
            raise InputError(
                f"{self.api} refused the login of {name}: {_line(outcome.get('reason'))}. "
                f"Put a name and password from Special:BotPasswords in {USERNAME_VARIABLE} "
                f"and {PASSWORD_VARIABLE}."
            )

    def _accepted(self, reply: Json) -> Json:
        if (error := reply.get("error")) is None:
            return reply
        if error.get("code") == "readapidenied" and not self._login:
            raise InputError(
                f"{self.api} is a private wiki. Make a password at Special:BotPasswords, "
                f"and set {USERNAME_VARIABLE} and {PASSWORD_VARIABLE}."
            )
        raise InputError(
            f"{self.api} refused a request: {_line(error.get('info'))}. "
            "Check the account's rights and the bot password's grants."
        )

    def _call(self, parameters: Json) -> Json:
        fixed = {"format": "json", "formatversion": 2, "maxlag": MAX_LAG_SECONDS}
        form = {name: _value(value) for name, value in (parameters | fixed).items()}
        return patiently(lambda: self._call_once(form))

    def _call_once(self, form: Mapping[str, str]) -> Json:
        # Wikis prefer GET, which any replica can answer.
        if form["action"] == "query" and len(str(httpx.QueryParams(form))) <= _LONGEST_QUERY:
            response, body = self._send(self._http.build_request("GET", self.api, params=form))
        else:
            response, body = self._send(self._http.build_request("POST", self.api, data=form))
        try:
            # An extension saved with a byte order mark puts it in every reply.
            reply = orjson.loads(body.strip(BOM_UTF8 + b" \r\n"))
        except orjson.JSONDecodeError:
            reply = None
        if not isinstance(reply, dict) or not isinstance(error := reply.get("error", {}), dict):
            raise InputError(
                f"{self.api} answered HTTP {response.status_code} with {body[:60]!r}, which is not "
                "from MediaWiki's API. Check the address, and that the API is open to programs."
            )
        if str(error.get("code")).startswith(_BUSY_CODES):
            message = f"{self.api} is busy: {_line(error.get('info'))}"
            raise TryLaterError(message, response.headers.get("Retry-After"))
        return reply

    def _find_api(self, url: httpx.URL) -> httpx.URL:
        # Asked for nothing, the API would render its whole manual.
        asked = url.copy_with(query=b"action=rsd") if url.path.endswith("/api.php") else url
        response, body = self._send(self._http.build_request("GET", asked), follow_redirects=True)
        if api := api_address(response.url, body):
            return api
        raise InputError(
            f"{url} answered HTTP {response.status_code}, and is not a page of a MediaWiki wiki. "
            "Give the address of the wiki's api.php, which Special:Version shows."
        )

    def _send(
        self, request: httpx.Request, *, follow_redirects: bool = False
    ) -> tuple[httpx.Response, bytes]:
        self.requests += 1
        place, body = request.url.copy_with(query=None), bytearray()
        with self._pace.turn(), _reported(place, first=self.requests == 1):
            response = self._http.send(request, stream=True, follow_redirects=follow_redirects)
            try:
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > REPLY_BYTES:
                        raise LimitError(
                            f"{place} sent more than {REPLY_BYTES >> 20} MiB in one reply. "
                            "If it is a dump, use `phrasegraph load`."
                        )
            finally:
                response.close()
        if response.is_server_error or response.status_code in _BUSY_STATUSES:
            message = f"{place} is busy: HTTP {response.status_code}"
            raise TryLaterError(message, response.headers.get("Retry-After"))
        return response, bytes(body)


@contextmanager
def open_client(url: httpx.URL, *, allow_http: bool = False) -> Iterator[Client]:
    with httpx.Client(headers={"User-Agent": user_agent()}, timeout=TIMEOUT_SECONDS) as http:
        yield Client(http, url, allow_http=allow_http)


@contextmanager
def _reported(place: httpx.URL, *, first: bool) -> Iterator[None]:
    """A wiki that has never answered is more likely mistyped than down."""
    try:
        yield
    except httpx.RequestError as error:
        reason = _line(str(error) or type(error).__name__)
        failure = f"{place} cannot be reached: {reason}"
        if first:
            raise InputError(f"{failure}. Check the address and the network.") from error
        raise TryLaterError(failure) from error


def _value(value: object) -> str:
    return "|".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _line(message: object) -> str:
    return " ".join(str(message or "no reason given").split())[:300].rstrip(".")
