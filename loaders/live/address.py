"""From the address that a user typed to the wiki's API, and what may be sent there."""

import ipaddress
import os
from urllib.parse import unquote

import httpx
from lxml import etree

from graphmodel.errors import InputError
from loaders.dumps.sources import CONTACT_VARIABLE, is_url, name_of
from loaders.live.manners import is_wikimedia

USERNAME_VARIABLE = "PHRASEGRAPH_WIKI_USERNAME"
PASSWORD_VARIABLE = "PHRASEGRAPH_WIKI_PASSWORD"


def parse_address(typed: str) -> httpx.URL:
    try:
        url = httpx.URL(typed)
    except httpx.InvalidURL:
        url = httpx.URL()
    if not (is_url(typed) and url.host):
        raise InputError(
            f"{name_of(typed)}: this is not a web address. "
            "Give the address of the wiki or of one of its pages, starting with https://."
        )
    if url.userinfo:
        raise InputError(
            f"{name_of(typed)}: other users can read a command line. "
            f"Put the login in {USERNAME_VARIABLE} and {PASSWORD_VARIABLE}."
        )
    if is_wikimedia(url.host) and not os.environ.get(CONTACT_VARIABLE, "").strip():
        raise InputError(
            f"{url.host} asks every program to say how its operator can be reached. "
            f"Set {CONTACT_VARIABLE} to your email address or user page."
        )
    return url


def api_address(page: httpx.URL, html: bytes) -> httpx.URL | None:
    """Every page of a wiki links to its API, even the one that asks for a login."""
    if page.path.endswith("/api.php"):
        return page.copy_with(query=None, fragment=None)
    document = etree.HTML(html)
    link = None if document is None else document.find(".//link[@rel='EditURI']")
    if link is None or not (path := page.join(link.get("href", "")).path).endswith("/api.php"):
        return None
    # Only the path is taken: behind a proxy a wiki may not know its own public name.
    return page.copy_with(path=path, query=None, fragment=None)


def title_in(url: httpx.URL, article_path: str) -> str | None:
    """The page that an address shows, given the wiki's pattern, such as `/wiki/$1`."""
    if title := url.params.get("title"):
        return str(title)
    folder = unquote(article_path.partition("$1")[0])
    if url.path.endswith(("/api.php", "/index.php")) or not url.path.startswith(folder):
        return None
    return url.path.removeprefix(folder) or None


def login_for(typed: httpx.URL, api: httpx.URL, *, allow_http: bool) -> tuple[str, str] | None:
    """The login in the environment, if it is safe to send it to this API."""
    name, password = os.environ.get(USERNAME_VARIABLE), os.environ.get(PASSWORD_VARIABLE)
    if not (name or password):
        return None
    if not (name and password):
        raise InputError(f"Set both {USERNAME_VARIABLE} and {PASSWORD_VARIABLE}, or neither.")
    if api.host != typed.host:
        raise InputError(
            f"{typed.host} redirects to {api.host}, so the password was not sent. "
            f"If that is your wiki, use the address {api}."
        )
    if not (api.scheme == "https" or allow_http or _is_loopback(api.host)):
        raise InputError(f"{api} would get the password unencrypted. Use https, or --allow-http.")
    return name, password


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
