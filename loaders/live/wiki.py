"""What a live wiki says of itself, its pages and its people."""

import re
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import TypeVar

from graphmodel.arrays import batched
from graphmodel.errors import InputError
from graphmodel.history.pages import Header
from graphmodel.history.site import CATEGORY, MAIN, Site
from loaders.live.client import Client, Json

OLDEST_VERSION = (1, 32)
_MEDIA, _FILE = -2, 6

Item = TypeVar("Item")


class LiveWiki:
    def __init__(self, client: Client) -> None:
        self.client = client
        about = next(
            client.query(
                meta="siteinfo|userinfo", siprop="general|namespaces|statistics", uiprop="rights"
            )
        )
        general = about.get("general", {})
        version = tuple(map(int, re.findall(r"\d+", general.get("generator", ""))[:2]))
        if version < OLDEST_VERSION:
            raise InputError(
                f"{client.api} is not MediaWiki {'.'.join(map(str, OLDEST_VERSION))} or later. "
                "Export a dump, and use `phrasegraph load`."
            )
        self.site = Site(
            name=general["sitename"],
            database=general["wikiid"],
            url=general["base"],
            language=general["lang"],
            capitalises_titles=general["case"] != "case-sensitive",
            namespaces={space["id"]: space["name"] for space in about["namespaces"].values()},
        )
        self.main_page: str = general["mainpage"]
        self.article_path: str = general["articlepath"]
        self.edits: int = about["statistics"]["edits"]
        self._ids_at_once = 500 if "apihighlimits" in about["userinfo"].get("rights", ()) else 50

    def now(self) -> int:
        """By the wiki's clock, which dates its changes."""
        return seconds(next(self.client.query(meta="siteinfo"))["general"]["time"])

    def handfuls(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        """As many at a time as one request may name."""
        return batched(list(items), self._ids_at_once)

    def title(self, page: Json) -> str:
        """As a dump has it. The API gives a user's page the prefix for her gender."""
        if page["ns"] == MAIN or page["ns"] not in self.site.namespaces:
            return str(page["title"])
        return f"{self.site.namespaces[page['ns']]}:{page['title'].partition(':')[2]}"

    def headers(self, page_ids: Iterable[int]) -> dict[int, Header]:
        """Those of the pages that exist."""
        pages = [
            page
            for some in self.handfuls(page_ids)
            for page in self.client.items("pages", prop="info", pageids=some)
            if _exists(page)
        ]
        targets = self._targets([page["pageid"] for page in pages if page.get("redirect")])
        return {
            page["pageid"]: Header(
                page["pageid"],
                self.title(page),
                page["ns"],
                targets.get(page["title"]),
                page["contentmodel"],
            )
            for page in pages
        }

    def _targets(self, redirect_ids: Collection[int]) -> dict[str, str]:
        targets = {}
        for some in self.handfuls(redirect_ids):
            for part in self.client.query(pageids=some, redirects=1):
                spelled = {
                    page["title"]: self.title(
                        page | {"ns": _FILE} if page["ns"] == _MEDIA else page
                    )
                    for page in part.get("pages", ())
                    if "ns" in page
                }
                for redirect in part.get("redirects", ()):
                    targets[redirect["from"]] = spelled.get(redirect["to"], redirect["to"])
        return targets

    def page_ids(self, titles: Iterable[str], *, of_targets: bool = False) -> set[int]:
        """The pages with these titles, or else those to which they lead."""
        options = {"redirects": 1} if of_targets else {}
        return {
            page["pageid"]
            for some in self.handfuls(titles)
            for page in self.client.items("pages", titles=some, **options)
            if _exists(page)
        }

    def members(self, category: str) -> set[int]:
        """The pages directly in a category, those put there by templates included."""
        title = f"{self.site.namespaces[CATEGORY]}:{category}"
        pages = self.client.items(
            "categorymembers", list="categorymembers", cmtitle=title, cmprop="ids", cmlimit="max"
        )
        return {page["pageid"] for page in pages}

    def bots(self) -> list[int]:
        users = self.client.items("allusers", list="allusers", augroup="bot", aulimit="max")
        return [user["userid"] for user in users]

    def user_names(self, user_ids: Iterable[int]) -> dict[int, str]:
        return {
            user["userid"]: user["name"]
            for some in self.handfuls(user_ids)
            for user in self.client.items("users", list="users", ususerids=some)
            if "name" in user and not user.get("hidden")
        }


def seconds(timestamp: str) -> int:
    return int(datetime.fromisoformat(timestamp).timestamp())


def _exists(page: Json) -> bool:
    return "pageid" in page and not page.get("missing")
