"""What was known of each revision when it was saved. Nothing later may change it."""

import numpy as np

from graphmodel.arrays import Array, Ints, Records, owners_of
from graphmodel.forecast.changes import NEVER, Changes, Removals
from graphmodel.forecast.counting import Log, recent_total
from graphmodel.forecast.signals import FOLDS, KNOWN
from graphmodel.history.contributors import Kind
from graphmodel.ledgers.record import WikiRecord
from graphmodel.mapping import mapped_zeros
from graphmodel.reputation.authors import writers_of

# How far back "recent" goes, in revisions.
_SKIRMISH, _PAGE_MEMORY, _WIKI_MEMORY = 6, 50, 300


def authors_of(record: WikiRecord) -> Ints:
    """A number for each revision's author. Each hidden author is someone new."""
    writers = writers_of(record)
    return np.where(writers < len(record.people), writers, writers + np.arange(len(writers)))


def moments_of(revisions: Records) -> Ints:
    """Each revision's place when those of all pages are one stream."""
    return np.argsort(np.lexsort((revisions["id"], revisions["time"])))


def known_of(record: WikiRecord, changes: Changes) -> Records:
    """A `KNOWN` row for each revision."""
    authors = authors_of(record)
    known = mapped_zeros(len(authors), KNOWN)
    for columns_of in (_of_authors, _of_pages):
        for name, column in columns_of(record, authors, changes).items():
            known[name] = column
    known["previous_tenure"] = np.where(known["pause"] < 0, -1, np.roll(known["tenure"], 1))
    # The revisions of one edit share a fold, and keep it as the wiki grows.
    known["fold"] = (record.ledger.revisions["page"] + known["edit"].astype(np.int64)) % FOLDS
    return known


def _of_authors(record: WikiRecord, authors: Ints, changes: Changes) -> dict[str, Array]:
    now, times = moments_of(record.ledger.revisions), record.ledger.revisions["time"]
    stream, writers = np.sort(times), np.minimum(authors, len(record.people))
    undone = np.flatnonzero(changes.undoers != NEVER)
    undone_at = now[changes.undoers[undone]]

    def seconds_since(moments: Ints) -> Ints:
        return np.where(moments < 0, -1, times - stream[moments])

    saves, undos = Log(authors, now), Log(authors[undone], undone_at)
    experience = saves.before(authors, now)
    firsts = np.full(authors.max(initial=0) + 1, len(now))
    np.minimum.at(firsts, authors, now)

    words = record.ledger.words
    lost, lost_at = Removals.of(words, changes.blanks).firsts()
    written = Log(authors, now, changes.added.astype(np.int64)).before(authors, now)
    losses = Log(authors[words.births[lost]], now[lost_at], words.sizes[lost]).before(authors, now)

    unregistered = np.array([*record.kinds, Kind.HIDDEN])[writers] != Kind.REGISTERED
    bot = np.append(record.bots, False)[writers]
    groups, lately = np.where(bot, 2, unregistered), np.maximum(now - _WIKI_MEMORY, 0)
    peers_saved, peers_undone = (
        log.before(groups, now) - log.before(groups, lately)
        for log in (Log(groups, now), Log(groups[undone], undone_at))
    )
    return {
        "unregistered": unregistered,
        "bot": bot,
        "experience": experience,
        "tenure": seconds_since(firsts[authors]),
        "idle": seconds_since(saves.latest(authors, now)),
        "undone_share": undos.before(authors, now) / np.maximum(experience, 1),
        "lost_share": losses / np.maximum(written, 1),
        "since_undone": seconds_since(undos.latest(authors, now)),
        "peers_undone": peers_undone / np.maximum(peers_saved, peers_undone).clip(1),
    }


def _of_pages(record: WikiRecord, authors: Ints, changes: Changes) -> dict[str, Array]:
    revisions, offsets = record.ledger.revisions, record.ledger.page_offsets()
    positions, starts = np.arange(len(revisions)), offsets[owners_of(offsets)]
    first = positions == starts
    # A revision that cannot be read leaves the text as it was.
    shown = np.maximum.accumulate(positions * (revisions["readable"] | first))
    sizes = revisions["bytes"][shown]
    growth = sizes - np.roll(sizes, 1) * ~first
    gained = changes.added + changes.restored
    words_before = revisions["words"] - gained + changes.removed
    markup = growth - changes.characters - (gained - changes.removed)
    undoes = np.bincount(changes.undoers[changes.undoers != NEVER], minlength=len(positions))
    _, debuts, visits = np.unique(starts << 32 | authors, return_index=True, return_inverse=True)
    edits = record.edits.of_position[shown]
    opens = (first | (edits != np.roll(edits, 1))) & revisions["readable"]
    return {
        "since_debut": positions - debuts[visits],
        "comment": revisions["comment"],
        "minor": revisions["minor"],
        "added": changes.added,
        "removed": changes.removed,
        "restored": changes.restored,
        "markup": markup / np.maximum(gained + changes.removed, 1),
        "growth": growth,
        "removed_share": changes.removed / np.maximum(words_before, 1),
        "removed_age": changes.removed_age,
        "undoes": undoes,
        "continues": ~opens,
        "page_words": revisions["words"],
        "pause": np.where(first, -1, revisions["time"] - np.roll(revisions["time"], 1)),
        "skirmish": recent_total(undoes, starts, _SKIRMISH),
        "page_undos": recent_total(undoes, starts, _PAGE_MEMORY),
        "edit": recent_total(opens, starts, len(opens)),
        "ages_text": opens & np.append(record.counted, False)[edits],
    }
