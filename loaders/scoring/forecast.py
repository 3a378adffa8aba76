"""Train the forecasts, and store them with each page's signals and each revision's risk.

An update changes few of these, so only what differs is trained and written again.
"""

from functools import cache
from importlib import import_module
from threading import Thread

from graphmodel.forecast.training import LEAST_EXAMPLES
from graphmodel.ledgers.record import WikiRecord
from loaders.scoring.forecast_tables import ForecastTables
from loaders.writing.writer import Writer

_MODELS = """
MATCH (wiki:Wiki) WHERE wiki.format_version IS NOT NULL
RETURN wiki.survival_k AS k,
  COLLECT { MATCH (model:Model) WHERE model.digest IS NOT NULL RETURN properties(model) } AS models
"""

_DIGESTS = """
MATCH (page:Page)-[:FORECAST_FROM]->(signals)
RETURN collect([page.id, signals.digest]) AS digests
"""

_FORGET_SIGNALS = """
UNWIND $pages AS id
MATCH (page:Page {id: id}) USING INDEX SEEK page:Page(id)
MATCH (page)-[:FORECAST_FROM]->(signals)
DETACH DELETE signals
"""

_RISKS = """
MATCH (revision:Revision) WHERE revision.undo_risk IS NOT NULL
RETURN collect(revision.id) AS ids, collect(revision.undo_risk) AS risks
"""


def expect_training(revisions: int) -> None:
    """Import scikit-learn, which takes longer than training does, while Neo4j writes the pages."""
    if revisions >= LEAST_EXAMPLES:
        _start_import()


@cache
def _start_import() -> None:
    Thread(target=import_module, args=["graphmodel.forecast.fitting"]).start()


def score_forecasts(writer: Writer, record: WikiRecord) -> None:
    """After the reputations, whose K is how far ahead words are forecast."""
    [row] = writer.run(_MODELS)
    found = ForecastTables.of(record, row["k"], row["models"])
    for table in found.of_models:
        writer.write(table, reuse=True)
    digests = dict(writer.run(_DIGESTS)[0]["digests"])
    if stale := found.stale_signals(digests):
        writer.run(_FORGET_SIGNALS, pages=stale)
    for table in found.of_signals(digests):
        writer.write(table)
    for table in found.of_risks(**writer.run(_RISKS)[0]):
        writer.write(table)
