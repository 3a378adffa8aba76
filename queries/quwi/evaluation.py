"""The paper's evaluation, with two groups of pages for its featured and its doomed articles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Floats, batched
from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from graphmodel.quwi.evaluation import Evaluation, evaluate, separation
from graphmodel.text.links import templates_in
from queries.browsing.categories import IN_CATEGORY, category_named
from queries.browsing.pages import pages_by_title
from queries.browsing.wiki import read_wiki
from queries.quwi.journals import journal_of_wiki
from queries.texts import texts_of

_TEXTS_AT_ONCE = 200

_REGISTERED = "MATCH (author:Author {kind: 'registered'}) RETURN collect(author.key) AS keys"
_MEMBERS = f"{IN_CATEGORY} RETURN collect(page.id) AS pages"
_TEXTS = """
MATCH (page:Page) WHERE page.readers IS NOT NULL
RETURN collect(page.readable_revision) AS revisions
"""


@dataclass(frozen=True, slots=True)
class Report:
    evaluation: Evaluation
    groups: dict[str, Floats]
    """The final scores of each group's pages."""

    def measures(self) -> dict[str, float | None]:
        found = self.evaluation
        edits, sizes = found.edits_per_contributor, found.contribution_sizes
        measures = {
            "contributors": len(edits),
            **{f"with_{least}_edits": int((edits >= least).sum()) for least in (500, 1000, 5000)},
            "contributions": len(sizes),
            "median_characters": float(np.median(sizes)) if len(sizes) else None,
            "anonymous_share": found.anonymous_share,
            "tau_final_score_survival": found.final_survival.tau,
            "tau_final_score_deleted": found.final_deleted.tau,
            "tau_initial_score_survival": found.initial_survival.tau,
            "tau_initial_score_deleted": found.initial_deleted.tau,
        }
        for name, scores in self.groups.items():
            measures |= {f"{name}_pages": len(scores), f"{name}_mean_score": float(scores.mean())}
        if len(self.groups) == 2:
            measures["separation"] = separation(*self.groups.values())
        return measures


def evaluate_wiki(graph: Graph, groups: Mapping[str, Sequence[int]]) -> Report | None:
    """None while the scores are stale."""
    journal = journal_of_wiki(graph)
    if journal is None:
        return None
    if not len(journal.standings):
        raise NotFoundError("The wiki has no content page. Run `phrasegraph score --namespace N`.")
    found = evaluate(journal, np.array(graph.read(_REGISTERED)[0]["keys"], np.int64))
    scores = {name: found.final_scores(pages) for name, pages in groups.items()}
    if empty := [name for name, each in scores.items() if not len(each)]:
        raise NotFoundError(f"No content page with words is in the {empty[0]} group. Name another.")
    return Report(found, scores)


def pages_in_category(graph: Graph, name: str) -> list[int]:
    """With its subcategories."""
    return list(graph.read(_MEMBERS, category=category_named(graph, name))[0]["pages"])


def pages_with_template(graph: Graph, name: str) -> list[int]:
    """The content pages whose own latest text uses it."""
    site, revisions = read_wiki(graph).wiki.site, graph.read(_TEXTS)[0]["revisions"]
    wanted, pages = templates_in("{{" + name + "}}", site), []
    for some in batched(revisions, _TEXTS_AT_ONCE):
        texts = texts_of(graph, some).values()
        pages += [text.page_id for text in texts if wanted & templates_in(text.text, site)]
    return pages


def pages_titled(graph: Graph, titles: Sequence[str]) -> list[int]:
    found = pages_by_title(graph, titles)
    if unknown := [title for title in titles if title not in found]:
        raise NotFoundError(f"There is no page “{unknown[0]:.200}”. Correct the list.")
    return [page.id for page in found.values()]
