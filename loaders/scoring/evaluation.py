"""Back-test the forecasts on the wiki in the graph. Nothing in it changes."""

from graphmodel.database.connection import Graph
from graphmodel.forecast.backtest import Result, backtest
from graphmodel.forecast.past import record_of_past
from graphmodel.reputation.authors import reputations_of
from loaders.scoring.people import read_people
from loaders.scoring.record import read_record
from loaders.writing.writer import writing


def evaluate(graph: Graph, k: int | None = None, until: int | None = None) -> list[Result]:
    """With `until`, as if the history ended before then. By default K is the wiki's."""
    # The lease keeps loads out while the record is read, so that it is all of one moment.
    with writing(graph) as writer:
        people, _ = read_people(writer)
        record = read_record(writer, people)
    if until is not None:
        record = record_of_past(record, record.ledger.revisions["time"] < until)
    return backtest(record, k or reputations_of(record).k)
