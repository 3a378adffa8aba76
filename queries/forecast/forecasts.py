"""The forecasts with their reasons, from the stored models and each page's signals."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graphmodel.arrays import Array, Floats, Ints, Records
from graphmodel.choices import Level
from graphmodel.database.connection import Graph
from graphmodel.forecast.reasons import reasons_for
from graphmodel.forecast.risks import undo_reasons
from graphmodel.forecast.signals import KNOWN, WORD_SIGNALS
from graphmodel.forecast.storage import SIGNAL_NAMES, UNDOING, WORDS, trained_from, unpack_known
from graphmodel.forecast.trees import DIGITS, Trees
from graphmodel.forecast.words import word_signals
from queries.browsing.revisions import revisions_by_id
from queries.passages import Passage, passages_of
from queries.texts import RevisionText

_UNSCORED = "The wiki has not been scored by this version. Run `phrasegraph score`."
_UNSCORED_REVISION = (
    "The last scoring did not cover this revision. Only content pages are forecast; "
    "if this is one, run `phrasegraph score`."
)

_MODEL = "MATCH (model:Model {name: $name}) RETURN properties(model) AS model"

_SIGNALS = """
UNWIND $pages AS id
MATCH (:Page {id: id})-[:FORECAST_FROM]->(signals) WHERE signals.data IS NOT NULL
RETURN collect([id, signals.data]) AS signals
"""


@dataclass(frozen=True, slots=True)
class Model:
    trees: Sequence[Trees]
    horizon: int | None
    examples: int
    signals: list[str]
    unavailable: str | None


@dataclass(frozen=True, slots=True)
class ForecastPassage:
    passage: Passage
    expected_share: float
    reasons: list[str]
    """Those of the word that is least likely to last."""


@dataclass(frozen=True, eq=False)
class Forecast:
    """The lists have an entry for each word."""

    source: RevisionText
    horizon: int | None
    _trees: Trees
    _known: Records

    @property
    def probabilities(self) -> list[float]:
        return [*self._probabilities.round(DIGITS).tolist()]

    @cached_property
    def reasons(self) -> list[list[str]]:
        signals, rows = self._signals
        of_rows = reasons_for(self._trees, signals, WORD_SIGNALS)
        return [of_rows[row] for row in rows.tolist()]

    def parts(self, level: Level) -> list[ForecastPassage]:
        passages = [each for each in passages_of(self.source, level) if each.word_count]
        chances = [self._probabilities[passage.words] for passage in passages]
        return [
            ForecastPassage(
                passage,
                round(float(its.mean()), DIGITS),
                self.reasons[passage.first_word + int(its.argmin())],
            )
            for passage, its in zip(passages, chances, strict=True)
        ]

    @cached_property
    def _probabilities(self) -> Floats:
        signals, rows = self._signals
        return self._trees.probabilities(signals)[rows]

    @cached_property
    def _signals(self) -> tuple[Array, Ints]:
        """A row for each run, and the row of each word."""
        ledger, position = self.source.ledger, self.source.position
        runs, rows = np.unique(ledger.words.of_items(self.source.identities), return_inverse=True)
        # The page may have grown since it was scored, which changes nothing that was known before.
        known = np.zeros(len(ledger.revisions), KNOWN)
        known[: position + 1] = self._known[: position + 1]
        return word_signals(ledger, known, runs, np.full(len(runs), position)), rows


def word_model(graph: Graph) -> Model:
    return _model(graph, WORDS)


def undo_model(graph: Graph) -> Model:
    return _model(graph, UNDOING)


def forecasts_of(
    graph: Graph, sources: Sequence[RevisionText]
) -> dict[RevisionText, Forecast | str]:
    """Each text's forecast, or why it has none."""
    model = word_model(graph)
    if model.unavailable:
        return dict.fromkeys(sources, model.unavailable)
    known = _known_of(graph, {source.page_id for source in sources})
    return {
        source: Forecast(source, model.horizon, model.trees[0], known[source.page_id])
        if source.position < len(known.get(source.page_id, ()))
        else _UNSCORED_REVISION
        for source in sources
    }


def undo_reasons_of(graph: Graph, ids: Sequence[int]) -> dict[int, list[str]]:
    """For the revisions that have a risk."""
    model = undo_model(graph)
    if model.unavailable:
        return {}
    rated = [each for each in revisions_by_id(graph, ids).values() if each.undo_risk is not None]
    known = _known_of(graph, {each.page_id for each in rated})
    rows = {
        each.id: known[each.page_id][each.position]
        for each in rated
        if each.position < len(known.get(each.page_id, ()))
    }
    reasons = undo_reasons(model.trees, np.array(list(rows.values()), KNOWN))
    return dict(zip(rows, reasons, strict=True))


def _model(graph: Graph, name: str) -> Model:
    rows = graph.read(_MODEL, name=name)
    if not rows or rows[0]["model"]["signals"] != SIGNAL_NAMES[name]:
        return Model([], None, 0, SIGNAL_NAMES[name], _UNSCORED)
    stored, trained = rows[0]["model"], trained_from(rows[0]["model"])
    return Model(
        trained.models,
        stored.get("horizon"),
        trained.examples,
        stored["signals"],
        trained.shortfall,
    )


def _known_of(graph: Graph, pages: Collection[int]) -> Mapping[int, Records]:
    [row] = graph.read(_SIGNALS, pages=list(pages))
    return {page: unpack_known(packed) for page, packed in row["signals"]}
