"""The Wiki node, which loaders and questions both read first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from graphmodel.choices import DEFAULT_PHRASE_LENGTH
from graphmodel.errors import DatabaseError
from graphmodel.history.site import Site
from graphmodel.schema.pages import FORMAT_VERSION
from graphmodel.settings import ScoringSettings

NO_WIKI = "The graph holds no wiki yet. Run `phrasegraph load DUMP`, or name another --home."


@dataclass(frozen=True)
class Wiki:
    site: Site = field(default_factory=Site)
    phrase_length: int = DEFAULT_PHRASE_LENGTH
    settings: ScoringSettings = field(default_factory=ScoringSettings)
    complete: bool = False
    scores_stale: bool = True

    @classmethod
    def from_properties(cls, stored: Mapping[str, Any]) -> Self:
        if stored["format_version"] != FORMAT_VERSION:
            raise DatabaseError(
                f"The graph has format {stored['format_version']}, and this Phrasegraph reads "
                f"format {FORMAT_VERSION}. Upgrade Phrasegraph."
            )
        namespaces = (stored.get(name, ()) for name in ("namespace_ids", "namespace_names"))
        site = Site(
            **{name: stored.get(name) for name in ("name", "database", "url", "language")},
            capitalises_titles=stored["capitalises_titles"],
            namespaces=dict(zip(*namespaces, strict=True)),
        )
        settings = ScoringSettings(
            stored.get("chosen_k"),
            tuple(stored["content_namespaces"]),
            stored["count_bots"],
            stored["attention"],
        )
        return cls(
            site, stored["phrase_length"], settings, stored["complete"], stored["scores_stale"]
        )

    def properties(self) -> dict[str, Any]:
        site, settings = self.site, self.settings
        return {
            "format_version": FORMAT_VERSION,
            "phrase_length": self.phrase_length,
            "name": site.name,
            "database": site.database,
            "url": site.url,
            "language": site.language,
            "capitalises_titles": site.capitalises_titles,
            "namespace_ids": sorted(site.namespaces),
            "namespace_names": [name for _, name in sorted(site.namespaces.items())],
            "chosen_k": settings.k,
            "content_namespaces": list(settings.namespaces),
            "count_bots": settings.count_bots,
            "attention": settings.attention,
            "complete": self.complete,
            "scores_stale": self.scores_stale,
        }
