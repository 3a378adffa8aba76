"""The wiki itself, and its rules for titles and addresses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote, urlsplit, urlunsplit

from graphmodel.history.contributors import Kind

MAIN = 0
TEMPLATE = 10
CATEGORY = 14

# These prefixes work on every wiki, though a dump lists only the local ones.
_ENGLISH_PREFIXES = {
    "talk": 1, "user": 2, "user talk": 3, "project": 4, "project talk": 5,
    "file": 6, "image": 6, "file talk": 7, "image talk": 7, "mediawiki": 8, "mediawiki talk": 9,
    "template": 10, "template talk": 11, "help": 12, "help talk": 13,
    "category": 14, "category talk": 15,
}  # fmt: skip


@dataclass(frozen=True)
class Site:
    """What a source says about its wiki. Old dumps say nothing."""

    name: str | None = None
    database: str | None = None
    url: str | None = None
    """The address of the main page."""
    language: str | None = None
    capitalises_titles: bool = True
    namespaces: Mapping[int, str] = field(default_factory=dict)

    def updated(self, newer: "Site") -> "Site":
        """What a later source says, and what only this one does."""
        return Site(
            newer.name or self.name,
            newer.database or self.database,
            newer.url or self.url,
            newer.language or self.language,
            (newer if newer.namespaces else self).capitalises_titles,
            {**self.namespaces, **newer.namespaces},
        )

    def may_be(self, other: "Site") -> bool:
        """Wikis are renamed and moved, and many keep a default database name, so all three vote."""
        hosts = urlsplit(self.url or "").hostname, urlsplit(other.url or "").hostname
        votes = ((hosts, 3), ((self.database, other.database), 2), ((self.name, other.name), 2))
        return sum(weight if a == b else -weight for (a, b), weight in votes if a and b) >= 0

    @cached_property
    def _prefixes(self) -> dict[str, int]:
        local = {name.casefold(): number for number, name in self.namespaces.items() if name}
        return _ENGLISH_PREFIXES | local

    def is_prefix_of(self, namespace: int, prefix: str) -> bool:
        return self._prefixes.get(prefix.replace("_", " ").strip().casefold()) == namespace

    def split_title(self, title: str) -> tuple[int, str]:
        """The namespace of a title as someone typed it, and the rest as the wiki spells it."""
        title = " ".join(title.replace("_", " ").split())
        prefix, colon, rest = title.partition(":")
        namespace = self._prefixes.get(prefix.strip().casefold(), MAIN) if colon else MAIN
        name = title if namespace == MAIN else rest.strip()
        first = name[:1].upper()
        if self.capitalises_titles and len(first) == 1:
            name = first + name[1:]
        return namespace, name

    def normal_title(self, title: str) -> str:
        """A title as the wiki's dump would spell it."""
        namespace, name = self.split_title(title)
        if namespace == MAIN:
            return name
        typed_prefix = title.partition(":")[0].replace("_", " ").strip()
        return f"{self.namespaces.get(namespace, typed_prefix.capitalize())}:{name}"

    def page_url(self, title: str) -> str | None:
        """The address of a page on the wiki, if the wiki's own address is known."""
        if self.main_page_url is None:
            return None
        main_page = urlsplit(self.main_page_url)
        name = quote(title.replace(" ", "_"), safe=":/")
        if main_page.query:
            return urlunsplit(main_page._replace(query=f"title={name}"))
        folder, marker, _ = main_page.path.partition("/wiki/")
        folder = folder + marker if marker else main_page.path.rpartition("/")[0] + "/"
        return urlunsplit(main_page._replace(path=folder + name))

    @property
    def main_page_url(self) -> str | None:
        return self.url if urlsplit(self.url or "").scheme in ("http", "https") else None

    def author_url(self, name: str, kind: str) -> str | None:
        prefix = {Kind.IMPORTED: None, Kind.REGISTERED: "User:"}.get(
            Kind(kind), "Special:Contributions/"
        )
        return prefix and self.page_url(self.normal_title(prefix + name))

    def revision_url(self, revision_id: int) -> str | None:
        return self.page_url(f"Special:PermanentLink/{revision_id}")
