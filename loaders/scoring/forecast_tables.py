"""The forecasts as tables of the schema, but for what is stored already. Nothing is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np

from graphmodel.arrays import Floats, Ints, batched, numbers_in, with_nulls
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
from graphmodel.forecast.training import lessons_in, train_undoing, train_words
from graphmodel.forecast.trees import DIGITS, Trained
from graphmodel.history.pages import digest_of
from graphmodel.ledgers.record import WikiRecord
from graphmodel.schema.declaration import Table
from graphmodel.schema.forecast import MODEL, SIGNALS, UNDO_RISK

_PAGES_AT_ONCE = 10_000
_REVISIONS_AT_ONCE = 50_000


@dataclass(frozen=True)
class ForecastTables:
    facts: Facts
    models: Mapping[str, Trained]
    of_models: list[Table]
    """Empty if the stored models had learnt from the same lessons."""
    signals: Mapping[int, tuple[slice, int]]
    """By page, its revisions and the digest of their signals; empty if no model needs them."""

    @classmethod
    def of(cls, record: WikiRecord, k: int, stored: Iterable[Mapping[str, Any]] = ()) -> Self:
        """Words are forecast `k` edits ahead. `stored` are the properties of the Model nodes."""
        facts = Facts.of(record)
        lessons = lessons_in(facts)
        ids, known = record.ledger.revisions["id"][lessons], facts.known[lessons]
        digest = digest_of(b"".join([repr((k, SIGNAL_NAMES)).encode(), ids.data, known.data]))
        models = {each["name"]: trained_from(each) for each in stored if each["digest"] == digest}
        tables = []
        if len(models) < len(SIGNAL_NAMES):
            past = facts.before(lessons)
            models = {WORDS: train_words(past, k), UNDOING: train_undoing(past)}
            tables = [_model_table(name, trained, k, digest) for name, trained in models.items()]
        needed = any(trained.models for trained in models.values())
        return cls(facts, models, tables, _signals_by_page(facts) if needed else {})

    def stale_signals(self, stored: Mapping[int, int]) -> list[int]:
        """The pages whose digest is not the one that is `stored`."""
        current = {page: digest for page, (_, digest) in self.signals.items()}
        return [page for page, digest in stored.items() if current.get(page) != digest]

    def of_signals(self, stored: Mapping[int, int]) -> Iterator[Table]:
        changed = [
            (p, at, digest) for p, (at, digest) in self.signals.items() if stored.get(p) != digest
        ]
        for some in batched(changed, _PAGES_AT_ONCE):
            rows = [(page, pack_known(self.facts.known[at]), digest) for page, at, digest in some]
            yield Table.of_rows(SIGNALS, "page data digest", rows)

    def of_risks(self, ids: Sequence[int] = (), risks: Sequence[float] = ()) -> Iterator[Table]:
        """Those that differ from the stored `risks` of the revisions with these `ids`."""
        revisions, stored = self.facts.record.ledger.revisions, np.array(ids, np.int64)
        found = undo_risks(self.models[UNDOING].models, self.facts.known).round(DIGITS)
        found[~revisions["readable"]] = np.nan
        before = np.append(risks, np.nan)[numbers_in(stored, revisions["id"])]
        changed = (found != before) & ~(np.isnan(found) & np.isnan(before))
        yield from _risk_tables(revisions["id"][changed], found[changed])
        unscored = np.setdiff1d(stored, revisions["id"])
        yield from _risk_tables(unscored, np.full(len(unscored), np.nan))


def _model_table(name: str, trained: Trained, k: int, digest: int) -> Table:
    about = {"name": name, "horizon": k if name == WORDS else None, "signals": SIGNAL_NAMES[name]}
    node = {**about, **properties_of(trained), "digest": digest}
    return Table(MODEL, {key: [value] for key, value in node.items()})


def _signals_by_page(facts: Facts) -> dict[int, tuple[slice, int]]:
    ledger = facts.record.ledger
    spans = (slice(*bounds) for bounds in pairwise(ledger.page_offsets().tolist()))
    signals = ((at, digest_of(facts.known[at].tobytes())) for at in spans)
    return dict(zip(ledger.page_ids().tolist(), signals, strict=True))


def _risk_tables(ids: Ints, risks: Floats) -> Iterator[Table]:
    for start in range(0, len(ids), _REVISIONS_AT_ONCE):
        some = slice(start, start + _REVISIONS_AT_ONCE)
        yield Table(UNDO_RISK, {"id": ids[some].tolist(), "undo_risk": with_nulls(risks[some])})
