"""Draw QuWi's evaluation, as in section 4.2 and Figures 7 to 13 of Cusinato et al."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from graphmodel.arrays import Floats, Ints, Records
from graphmodel.quwi.evaluation import Correlation, Evaluation

# Okabe and Ito's colours, which the colour-blind can tell apart.
_BLUE, _ORANGE = "#0072b2", "#e69f00"
_SHARES = (-0.03, 1.03)


def plot_evaluation(file: Path, found: Evaluation, groups: Mapping[str, Floats]) -> None:
    figure = Figure((15, 7.5), dpi=130, layout="constrained")
    top, bottom = figure.subplots(2, 4)
    _tail(top[0], found.edits_per_contributor, "Edits", "Contributors")
    _tail(top[1], found.contribution_sizes, "Characters", "Contributions")
    _snapshots(top[2], found.snapshots)
    _histogram(top[3], groups or {"All pages": found.final_scores(found.pages.tolist())})
    _scatter(bottom[0], found.final_survival, "Final", "Her characters that survive")
    _scatter(bottom[1], found.final_deleted, "Final", "Her contributions wholly deleted")
    _scatter(bottom[2], found.initial_survival, "Initial", "Share of the contribution surviving")
    _scatter(bottom[3], found.initial_deleted, "Initial", "Contribution wholly deleted")
    figure.savefig(file)


def _tail(panel: Axes, amounts: Ints, of: str, counted: str) -> None:
    """On these scales a power law is a straight line."""
    if len(amounts):
        values, counts = np.unique(amounts, return_counts=True)
        panel.loglog(values, counts[::-1].cumsum()[::-1], ".", color=_BLUE, markersize=4)
    panel.set(xlabel=of, ylabel=f"{counted} with at least so many", title=counted)


def _snapshots(panel: Axes, snapshots: Records) -> None:
    numbers = np.arange(1, len(snapshots) + 1)
    panel.plot(numbers, snapshots["score"], "o-", color=_BLUE, label="All pages")
    first = snapshots["first_pages_score"]
    panel.plot(numbers, first, "s--", color=_ORANGE, label="The first snapshot's pages")
    panel.set(xlabel="Snapshot", ylabel="Mean score", ylim=_SHARES, title="Pages over time")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.legend(frameon=False)


def _histogram(panel: Axes, groups: Mapping[str, Floats]) -> None:
    for (name, scores), colour in zip(groups.items(), (_BLUE, _ORANGE), strict=False):
        shares = np.ones(len(scores)) / max(len(scores), 1)
        label = f"{name.capitalize()} ({len(scores):,})"
        panel.hist(scores, 20, range=(0, 1), weights=shares, color=colour, alpha=0.6, label=label)
    panel.set(xlabel="Page score", ylabel="Share of the pages", title="Pages now")
    panel.legend(frameon=False)


def _scatter(panel: Axes, pairs: Correlation, moment: str, outcome: str) -> None:
    opacity = 0.6 if len(pairs.scores) < 300 else 0.15
    panel.plot(pairs.scores, pairs.outcomes, ".", color=_BLUE, alpha=opacity, rasterized=True)
    tau = "undefined" if pairs.tau is None else f"{pairs.tau:.2f}"
    panel.set(xlabel=f"{moment} author score", ylabel=outcome, xlim=_SHARES, ylim=_SHARES)
    panel.set_title(f"Kendall's τ {tau} ({len(pairs.scores):,} pairs)")
