"""Train the forecasts, and store them with each page's signals and each revision's risk.

An update changes few of these, so only what differs is trained and written again.
"""

from functools import cache
from importlib import import_module
from itertools import pairwise
from threading import Thread

import numpy as np

from graphmodel.arrays import with_nulls
from graphmodel.forecast.facts import Facts
from graphmodel.forecast.risks import undo_risks
from graphmodel.forecast.storage import (
    SIGNAL_NAMES,
    UNDOING,
    WORDS,
    pack_known,
    properties_of,
    trained_from,
)
from graphmodel.forecast.training import LEAST_EXAMPLES, lessons_in, train_undoing, train_words
from graphmodel.forecast.trees import DIGITS, Trained
from graphmodel.history.pages import digest_of
from graphmodel.ledgers.record import WikiRecord
from graphmodel.schema.declaration import Table
from graphmodel.schema.forecast import MODEL, SIGNALS, UNDO_RISK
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
    facts = Facts.of(record)
    models = _settle_models(writer, facts)
    _write_signals(writer, facts, wanted=any(each.models for each in models.values()))
    _write_risks(writer, facts, models[UNDOING])


def _settle_models(writer: Writer, facts: Facts) -> dict[str, Trained]:
    [row] = writer.run(_MODELS)
    lessons, k = lessons_in(facts), row["k"]
    ids, known = facts.record.ledger.revisions["id"][lessons], facts.known[lessons]
    digest = digest_of(b"".join([repr((k, SIGNAL_NAMES)).encode(), ids.tobytes(), known.tobytes()]))
    models = {
        each["name"]: trained_from(each) for each in row["models"] if each["digest"] == digest
    }
    if len(models) < len(SIGNAL_NAMES):
        past = facts.before(lessons)
        models = {WORDS: train_words(past, k), UNDOING: train_undoing(past)}
        for name, trained in models.items():
            horizon = k if name == WORDS else None
            about = {"name": name, "horizon": horizon, "signals": SIGNAL_NAMES[name]}
            node = {**about, **properties_of(trained), "digest": digest}
            writer.write(Table(MODEL, {key: [value] for key, value in node.items()}), reuse=True)
    return models


def _write_signals(writer: Writer, facts: Facts, *, wanted: bool) -> None:
    ledger, stored = facts.record.ledger, dict(writer.run(_DIGESTS)[0]["digests"])
    pages = zip(ledger.page_ids().tolist(), pairwise(ledger.page_offsets().tolist()), strict=True)
    rows, stale = [], set(stored)
    for page, (start, stop) in pages if wanted else ():
        digest = digest_of(facts.known[start:stop].tobytes())
        if stored.get(page) == digest:
            stale.remove(page)
        else:
            rows.append((page, pack_known(facts.known[start:stop]), digest))
    if stale:
        writer.run(_FORGET_SIGNALS, pages=list(stale))
    writer.write(Table.of_rows(SIGNALS, "page data digest", rows))


def _write_risks(writer: Writer, facts: Facts, trained: Trained) -> None:
    revisions, [row] = facts.record.ledger.revisions, writer.run(_RISKS)
    stored = dict(zip(row["ids"], row["risks"], strict=True))
    found = np.where(revisions["readable"], undo_risks(trained.models, facts.known), np.nan)
    risks = dict.fromkeys(stored) | dict(
        zip(revisions["id"].tolist(), with_nulls(found.round(DIGITS)), strict=True)
    )
    changed = [(revision, risk) for revision, risk in risks.items() if risk != stored.get(revision)]
    writer.write(Table.of_rows(UNDO_RISK, "id undo_risk", changed))
