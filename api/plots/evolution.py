"""Draw a page's evolutionary path, as in Figures 5 to 8 of Kramer et al."""

import warnings
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Line3DCollection

from graphmodel.arrays import Array
from graphmodel.evolution.steps import StepKind
from queries.evolution.paths import Point

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = {
    StepKind.GROWTH: "#009e73",
    StepKind.REPLACEMENT: "#0072b2",
    StepKind.REMOVAL: "#cc79a7",
    StepKind.REVERT: "#e69f00",
    StepKind.EDIT_WAR: "#000000",
    StepKind.UNCHANGED: "#999999",
}
# A title may hold `$`, and letters that only the viewer of an SVG has a font for.
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "font.size": 9}


def plot_path(file: Path, title: str, points: Sequence[Point]) -> None:
    """The path in space, and against edit number, which is what shows an edit war."""
    numbers, kinds = np.array([p.edit for p in points]), [p.kind for p in points]
    columns = np.transpose([point.coordinates for point in points])
    axes = {f"Axis {axis}": column for axis, column in enumerate(columns, 1)}
    timeline = {"Edit": numbers, "Axis 1": axes["Axis 1"]}
    views = {1: [], 2: [axes, {"Edit": numbers, **axes}], 3: [axes]}[len(axes)]
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure((11, 8.5 if views else 4), dpi=130, layout="constrained")
        grid = figure.add_gridspec(5 if views else 2, max(len(views), 1))
        for column, view in enumerate(views):
            _draw(figure, grid[:3, column], view, kinds)
        _draw(figure, grid[-2:, :], timeline, kinds)
        keys = [
            Line2D([], [], color=c, label=kind) for kind, c in _COLOURS.items() if kind in kinds
        ]
        figure.legend(handles=keys, loc="outside lower center", ncols=len(_COLOURS), frameon=False)
        figure.suptitle(title, fontsize=12)
        figure.savefig(file)


def _draw(figure: Figure, cell: Any, view: dict[str, Array], kinds: Sequence[StepKind]) -> None:
    solid, points = len(view) == 3, np.column_stack(list(view.values()))
    panel: Any = figure.add_subplot(cell, projection="3d" if solid else None)
    if steps := list(pairwise(points)):
        colours = [_COLOURS[kind] for kind in kinds[1:]]
        lines = Line3DCollection if solid else LineCollection
        panel.add_collection(
            lines(steps, colors=colours, linewidths=1.4 if len(steps) < 300 else 0.5)
        )
    panel.plot(*points.T, ".", color="#555555", markersize=4 if len(points) < 100 else 1)
    for name, point in (("first", points[0]), ("last", points[-1])):
        panel.text(*point, f" {name}", fontweight="bold", zorder=9)
    panel.set(**{f"{axis}label": name for axis, name in zip("xyz", view, strict=False)})
    if "Edit" in view:
        panel.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    else:
        panel.set_aspect("equal", adjustable="datalim")
