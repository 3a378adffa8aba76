"""Run each step of scoring. Until the last has ended, the wiki's scores are marked stale."""

from collections.abc import Callable

from graphmodel.ledgers.record import WikiRecord
from graphmodel.schema.pages import FORMAT_VERSION
from loaders.scoring.forecast import score_forecasts
from loaders.scoring.people import settle_people
from loaders.scoring.quwi import score_quwi
from loaders.scoring.readers import sweep_readers
from loaders.scoring.readership import score_readership
from loaders.scoring.record import read_record
from loaders.scoring.reputation import score_reputations
from loaders.scoring.votes import settle_all_votes
from loaders.writing.writer import Writer

_STEPS: tuple[Callable[[Writer, WikiRecord], None], ...] = (
    score_reputations,
    score_readership,
    score_quwi,
    score_forecasts,
)

_NOTE_TIME = "MATCH (wiki:Wiki {format_version: $version}) SET wiki.scored_at = datetime()"


def score(writer: Writer) -> None:
    writer.mark(scores_stale=True)
    record = read_record(writer, settle_people(writer))
    for step in _STEPS:
        step(writer, record)
    settle_all_votes(writer)
    sweep_readers(writer)
    mark_scored(writer)


def mark_scored(writer: Writer) -> None:
    writer.mark(scores_stale=False)
    writer.run(_NOTE_TIME, version=FORMAT_VERSION)


def score_if_stale(writer: Writer) -> None:
    if writer.wiki.scores_stale:
        score(writer)
