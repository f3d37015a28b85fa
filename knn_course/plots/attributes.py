"""Figures of selected and weighted attributes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column, Table
from ..feature_selection import Step
from ..neighbors import nearest
from ..voronoi import plane_points
from . import style
from .curves import lines
from .points import scatter
from .style import Names


def with_and_without(
    X: Table, y: Column, names: Names = None, axes: Sequence[Axes] | None = None
) -> list[Axes]:
    """An arrow from each row to its nearest other: by the first feature alone, and by both."""
    both = plane_points(X)
    flattened = both * [1, 0]
    low, high = np.vstack([both, flattened]).min(axis=0) - 1, both.max(axis=0).clip(min=0) + 1
    axes = style.several(axes, 2, size=(3.4, 4.8))
    for ax, points in zip(axes, [flattened, both]):
        scatter(points, y, ax, names)
        _, others = nearest(points)
        arrow = {"arrowstyle": "->", "color": style.GRAY, "shrinkA": 5, "shrinkB": 5}
        for row, point in enumerate(points):
            ax.annotate("", points[others[row, 0]], point, arrowprops=arrow)
            ax.annotate(str(row), point, (0, 8), textcoords="offset points", ha="center")
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    first, second = axes[0].get_xlabel(), axes[0].get_ylabel()
    axes[0].set(title=f"by {first} alone", ylabel=f"{second} (ignored)", yticks=[])
    axes[1].set_title(f"by {first} and {second}")
    style.shared_legend(axes)
    return axes


def selection_path(
    steps: Sequence[Step],
    ax: Axes | None = None,
    features: Names = None,
    test: Column = None,
    measure: str = "error rate",
) -> Axes:
    """The error at each step of a selection, beside any `test` errors for the same steps.

    Given the names of the `features`, each step is labeled with the one that it added or dropped.
    """
    sizes = [len(step.columns) for step in steps]
    series = {"cross-validation, as the selection saw it": [step.error for step in steps]}
    if test is not None:
        series["test rows, which it never saw"] = checks.quantities(test, len(steps)).tolist()
    ax = lines(sizes, series, ax, ("number of features in use", measure))
    if features is not None:
        labels = [f"{_change(step, features)} ({len(step.columns)})" for step in steps]
        ax.set_xticks(sizes, labels, rotation=40, ha="right", rotation_mode="anchor", size="small")
        ax.set_xlabel("feature added or dropped (number in use)")
    if sizes[0] > sizes[-1]:
        ax.invert_xaxis()  # the steps read from left to right
    ax.set_ylim(bottom=0)
    return ax


def _change(step: Step, features: Sequence[str]) -> str:
    if step.changed is None:
        return "all"
    name = str(features[step.changed])
    short = name if len(name) <= 20 else f"{name[:12]}…{name[-7:]}"
    return f"{'+' if step.changed in step.columns else '−'} {style.plain(short)}"


def weight_bars(weights: Column, features: Names = None, ax: Axes | None = None) -> Axes:
    """One bar for each attribute's weight, the largest on top."""
    weights = checks.quantities(weights)
    names = [f"column {j}" for j in range(len(weights))] if features is None else list(features)
    if len(names) != len(weights):
        raise ValueError(f"There are {len(names)} names for {len(weights)} weights.")
    ax = style.axes(ax, size=(6, min(1 + 0.18 * len(names), 12)))
    order, places = np.argsort(-weights, kind="stable"), np.arange(len(weights))
    ax.barh(places, weights[order], color=style.color(0))
    ax.set_yticks(places, [style.plain(names[j]) for j in order], size="small")
    ax.axvline(0, color=style.GRAY, linewidth=0.8)
    ax.set(xlabel="weight", ylabel="attribute", ylim=(len(weights) - 0.4, -0.6))
    return ax
