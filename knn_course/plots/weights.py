"""Figures of weighted neighbors (chapter: section 3.3)."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Annulus, Rectangle

from .. import weighting
from .._support import checks
from .._support.types import Box, Column, Floats, Table
from . import style
from .curves import lines, mark_query, regression_curve
from .regions import decision_surface
from .style import Names


def weight_functions(
    weights: Mapping[str, weighting.WeightsLike],
    nearest: float = 0.25,
    farthest: float = 4,
    ax: Axes | None = None,
) -> Axes:
    """How each named weight function falls with distance, from 1 at the nearest neighbor."""
    ends = checks.positive(nearest, "nearest"), checks.positive(farthest, "farthest")
    d = np.linspace(*ends, 300)
    series = {name: weighting.resolve(each)(d[None])[0] for name, each in weights.items()}
    return lines(d, series, ax, ("distance d", f"weight, relative to that at d = {nearest:g}"))


def weighted_query(
    model: Any, X: Table, y: Column, query: float, ax: Axes | None = None, names: Names = None
) -> Axes:
    """A k-NN regression curve, and each example's part in one prediction as the area of a disk."""
    points = checks.numbers(X)
    model = style.fitted(model, points, y)
    ax, why = regression_curve(model, X, y, ax, names), model.explain(query)
    mark_query(ax, model.X_[why.rows, 0], why.targets, why.weights, query, why.prediction)
    style.legend(ax, markerscale=0.8)
    return ax


def regression_panels(
    models: Mapping[str, Any],
    X: Table,
    y: Column,
    axes: Sequence[Axes] | None = None,
    names: Names = None,
    truth: Callable[[Floats], Floats] | None = None,
) -> list[Axes]:
    """One regression curve for each named model, side by side, over any true function."""
    axes = style.several(axes, len(models), size=(3.9, 3.6))
    for ax, (title, model) in zip(axes, models.items()):
        regression_curve(model, X, y, ax, names, truth).set_title(style.plain(title))
        ax.collections[-1].set(sizes=[6], alpha=0.6, zorder=1)  # or they hide so small a curve
    style.shared_legend(axes)
    return axes


def close_ups(
    models: Mapping[str, Any],
    X: Table,
    y: Column,
    box: Box,
    axes: Sequence[Axes] | None = None,
    names: Names = None,
) -> list[Axes]:
    """Each named model's decision surface, and below it the part inside `box`, enlarged.

    The box is (xmin, xmax, ymin, ymax). The upper markers are small, so as to hide no region.
    """
    count = len(models)
    axes = style.several(axes, 2 * count, columns=count, size=(3.9, 3.1))
    for whole, part, (title, model) in zip(axes[:count], axes[count:], models.items()):
        decision_surface(model, X, y, whole, names, resolution=200).set_title(style.plain(title))
        decision_surface(model, X, y, part, names, box, 200).set_title("inside the frame")
        xmin, xmax, ymin, ymax = box
        whole.add_patch(Rectangle((xmin, ymin), xmax - xmin, ymax - ymin, fill=False, zorder=4))
        for markers in whole.collections:
            markers.set(sizes=[12], linewidth=0)
    style.shared_legend(axes)
    return axes


def rings(radii: Sequence[float], width: float = 0.4, ax: Axes | None = None) -> Axes:
    """Evenly spread examples, and how many of them lie in a ring at each distance from a query.

    The legend gives each ring's count, and the sum of its examples' weights 1/d.
    """
    middles = [checks.positive(radius, "Each radius") for radius in radii]
    if not middles or checks.positive(width, "width") > 2 * min(middles):
        raise ValueError("Give at least one radius, and a width of at most twice the smallest.")
    ax = style.axes(ax, size=(7.6, 4.4))

    # The seeds of a sunflower fill a disk evenly: each lies a golden angle on from the last.
    count, reach = 500, 1.25 * max(middles)
    d = reach * np.sqrt((np.arange(count) + 0.5) / count)
    angles = np.arange(count) * np.pi * (3 - np.sqrt(5))
    x1, x2 = d * np.cos(angles), d * np.sin(angles)
    ax.scatter(x1, x2, s=4, color="silver")

    for i, radius in enumerate(middles):
        inside = np.abs(d - radius) < width / 2
        total = np.sum(1 / d[inside])
        label = f"d ≈ {radius:g}: {inside.sum()} examples, total weight {total:.0f}"
        ax.add_patch(Annulus((0, 0), radius + width / 2, width, color=style.tint(i), zorder=0))
        look: dict[str, Any] = {"color": style.color(i), "marker": style.marker(i), "s": 16}
        ax.scatter(x1[inside], x2[inside], label=label, **look)
    ax.plot(0, 0, "k*", markersize=12, label="query")
    ax.set(xlabel="x1", ylabel="x2", aspect="equal")
    style.legend_beside(ax)
    return ax
