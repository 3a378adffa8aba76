"""The wiki's log, which tells of changes that add no revision."""

from dataclasses import dataclass, field

from loaders.live.wiki import LiveWiki

# Only an account with the right to see it is sent the suppression log.
_ABOUT_PAGES = ("delete", "import", "merge", "move", "suppress")


@dataclass
class Events:
    """Where to look again. What happened there is learnt by looking."""

    log_ids: set[int] = field(default_factory=set)
    page_ids: set[int] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    former_names: set[str] = field(default_factory=set)
    rights_changed: bool = False


def read_events(wiki: LiveWiki, since: int, known: set[int]) -> Events:
    """The entries since a time, apart from those with `known` ids."""
    events = Events()
    for entry in wiki.client.items(
        "logevents",
        list="logevents",
        leprop="ids|title|type|details",
        lestart=since,
        ledir="newer",
        lelimit="max",
    ):
        events.log_ids.add(entry["logid"])
        if entry["logid"] in known:
            continue
        kind, details = entry.get("type"), entry.get("params") or {}
        if kind in _ABOUT_PAGES:
            events.page_ids.update(filter(None, (entry.get("logpage"), entry.get("pageid"))))
            titles = entry.get("title"), details.get("target_title"), details.get("dest_title")
            events.titles.update(filter(None, titles))
        elif kind == "renameuser" and "olduser" in details:
            events.former_names.add(details["olduser"])
        elif kind == "rights":
            events.rights_changed = True
    return events
