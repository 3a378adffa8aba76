"""Draw how often things happened against how likely the forecasts said they were."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from graphmodel.forecast.backtest import Result


def plot_calibration(file: Path, results: Sequence[Result]) -> None:
    """A panel for each question. A forecast that means what it says lies on the diagonal."""
    curves = {
        result.question: result.accuracy.calibration
        for result in results
        if result.blankings and result.accuracy.calibration
    }
    figure = Figure((4.2 * len(curves), 4.6), dpi=130, layout="constrained")
    for number, (question, curve) in enumerate(curves.items(), 1):
        panel = figure.add_subplot(1, len(curves), number, aspect="equal")
        panel.plot([0, 1], [0, 1], "--", color="#999999", linewidth=1)
        panel.plot(curve.predicted, curve.observed, color="#0072b2", linewidth=1)
        areas = 6 + 300 * curve.cases / np.sum(curve.cases)
        panel.scatter(curve.predicted, curve.observed, areas, color="#0072b2", clip_on=False)
        panel.set(xlim=(0, 1), ylim=(0, 1), xlabel="Forecast", ylabel="Observed")
        panel.set_title(f"{question.capitalize()}: error {curve.error:.3f}", fontsize=11)
        for axis in (panel.xaxis, panel.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
    figure.supxlabel("Larger dots hold more of the cases.", fontsize=9)
    figure.savefig(file)
