"""Score a wiki that is in no graph yet, and so has no views, ratings or people file."""

from collections.abc import Iterable, Iterator

from graphmodel.ledgers.ledger import Ledger
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.engine import score_wiki
from graphmodel.reputation.authors import reputations_of
from graphmodel.schema.declaration import Table
from graphmodel.settings import ScoringSettings
from loaders.scoring.forecast_tables import ForecastTables
from loaders.scoring.people import Account, people_of
from loaders.scoring.quwi_tables import people_table, tables_of_pages, wiki_table
from loaders.scoring.record import record_of
from loaders.scoring.reputation import reputation_tables


def first_scores(
    ledger: Ledger, accounts: Iterable[Account], settings: ScoringSettings
) -> Iterator[Table]:
    """The tables that `score` would write. The ledger is of the content pages."""
    people, table = people_of(accounts)
    yield table
    record = record_of(ledger, people, settings)
    reputations = reputations_of(record)
    yield from reputation_tables(record, reputations)
    yield from _quwi(record)
    forecasts = ForecastTables.of(record, reputations.k)
    yield from forecasts.of_models
    yield from forecasts.of_signals({})
    yield from forecasts.of_risks()


def _quwi(record: WikiRecord) -> Iterator[Table]:
    outcome = score_wiki(record)
    for _, tables in tables_of_pages(record, outcome, {}):
        yield from tables
    yield people_table(outcome)
    yield wiki_table(outcome)
