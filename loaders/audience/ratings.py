"""Store votes. They change no score, so they are taken even while a load is running."""

import time
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphmodel.database.connection import Graph, Transaction
from graphmodel.errors import InputError, NotFoundError
from graphmodel.history.site import Site
from graphmodel.ratings import normal_aspect
from graphmodel.reputation.people import normal_name
from graphmodel.reputation.stars import MOST_STARS
from graphmodel.schema.declaration import Table
from graphmodel.schema.readers import RATING
from loaders.audience.accounts import identities_of
from loaders.scoring.votes import lock_votes, settle_votes
from loaders.tables.ratings import Ballot, read_ratings
from loaders.writing.masks import rating_key
from loaders.writing.statements import write
from loaders.writing.titles import pages_by_title
from loaders.writing.writer import existing_wiki

_PAGES_OF = """
UNWIND $revisions AS id
MATCH (:Revision {id: id})-[:OF]->(page)
RETURN collect([id, page.id]) AS pages
"""

_TIMELINES = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
RETURN collect([id, [(page)<-[:OF]-(r) | [r.timestamp.epochSeconds, r.id]]]) AS timelines
"""

_EARLIER = """
UNWIND $keys AS key
MATCH (rating:Rating {key: key}) USING INDEX SEEK rating:Rating(key)
RETURN collect([key, [rating.cast_at, rating.account]]) AS ratings
"""


@dataclass(frozen=True)
class RatingsReport:
    votes: int
    unmatched: list[Ballot]
    """Those that name no revision of the graph. They are not stored."""


def load_ratings(graph: Graph, paths: Sequence[Path]) -> RatingsReport:
    ballots = [ballot for path in paths for ballot in read_ratings(path)]
    site = existing_wiki(graph).site
    with graph.transaction() as transaction:
        unmatched = _cast(transaction, ballots, site)
    return RatingsReport(len(ballots) - len(unmatched), unmatched)


def rate(graph: Graph, reader: str, revision: int, aspect: str | None, stars: int | None) -> None:
    """Cast or change a vote on the revision that was read; with no stars, withdraw it."""
    if stars is not None and not 1 <= stars <= MOST_STARS:
        raise InputError(f"Give from 1 to {MOST_STARS} stars, or none to withdraw the vote.")
    ballot = Ballot(normal_name(reader), None, revision, normal_aspect(aspect), stars, None)
    with graph.transaction() as transaction:
        if _cast(transaction, [ballot], Site()):
            raise NotFoundError(f"There is no revision {revision}. Check its id.")


def _cast(transaction: Transaction, ballots: Sequence[Ballot], site: Site) -> list[Ballot]:
    lock_votes(transaction)
    revisions = _revisions_read(transaction, ballots, site)
    pages = dict(transaction.run(_PAGES_OF, revisions=list({*revisions} - {None}))[0]["pages"])
    identities = identities_of(transaction, {ballot.reader for ballot in ballots})
    rows: dict[str, tuple[Any, ...]] = {}
    now, unmatched = time.time(), []
    for number, (ballot, revision) in enumerate(zip(ballots, revisions, strict=True)):
        if revision not in pages:
            unmatched.append(ballot)
            continue
        (reader, account), aspect = identities[ballot.reader], ballot.aspect
        key = rating_key(reader, revision, aspect)
        # Of votes with one date, or none, the one further down the file is the later.
        cast_at = (now if ballot.time is None else ballot.time) + number / len(ballots) / 1000
        if key not in rows or cast_at > rows[key][-1]:
            rows[key] = key, reader, account, revision, aspect, ballot.stars, cast_at
    earlier, newer = dict(transaction.run(_EARLIER, keys=list(rows))[0]["ratings"]), []
    for key, reader, account, *vote in rows.values():
        # The name may since have been changed or hidden, and the vote is still that account's.
        cast_before, known_account = earlier.get(key, (0, None))
        if vote[-1] >= cast_before:
            newer.append((key, reader, known_account or account, *vote))
    table = Table.of_rows(RATING, "key reader account revision aspect stars cast_at", newer)
    write(transaction, [table], reuse=True)
    settle_votes(transaction, set(pages.values()))
    return unmatched


def _revisions_read(
    transaction: Transaction, ballots: Sequence[Ballot], site: Site
) -> list[int | None]:
    """A ballot that names no revision is of the one that was current at its time."""
    titles = {b.title: site.normal_title(b.title) for b in ballots if b.title and not b.revision}
    if not titles:
        return [ballot.revision for ballot in ballots]
    pages = pages_by_title(transaction, set(titles.values()))
    [row] = transaction.run(_TIMELINES, pages=list(set(pages.values())))
    timelines = {page: sorted(timeline) for page, timeline in row["timelines"]}

    def current(ballot: Ballot) -> int | None:
        timeline = timelines.get(pages.get(titles.get(ballot.title or "", "")), [])
        saved = bisect_right(timeline, ballot.time or 0, key=lambda revision: revision[0])
        return timeline[saved - 1][1] if saved else None

    return [ballot.revision or current(ballot) for ballot in ballots]
