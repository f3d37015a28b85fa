"""Figures of examples as points: the instance space, a query's neighbors, and unit balls."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.norms import geometry
from .._support.types import Array, Column, Floats, Table
from ..distances import Metric, MetricLike, Minkowski, resolve
from ..knn import KNNClassifier
from ..voronoi import plane_points
from . import style
from .style import Names


def scatter(
    X: Table, y: Column, ax: Axes | None = None, names: Names = None, classes: Column = None
) -> Axes:
    """The instance space: one point per example, with a color and a marker for each class.

    `names` labels the two axes. `classes` lists all labels, so that a class keeps its look even
    where y lacks some of the others.
    """
    points = plane_points(X)
    y = checks.labels(y, len(points))
    ax = style.axes(ax)
    size = float(np.clip(3000 / len(points), 8, 55))
    for i, label in enumerate(all_classes(y, classes)):
        if (y == label).any():
            look: dict[str, Any] = {"color": style.color(i), "marker": style.marker(i), "s": size}
            # The leading space keeps matplotlib from hiding a label that starts with "_".
            name = (
                style.plain(label) if not str(label).startswith("_") else f" {style.plain(label)}"
            )
            x1, x2 = points[y == label].T
            ax.scatter(x1, x2, label=name, edgecolors="white", linewidths=0.4, zorder=3, **look)
    style.label_axes(ax, X, names)
    set_aspect(ax, points)
    style.legend(ax)
    return ax


def all_classes(y: Array, classes: Column = None) -> Array:
    """The labels in the order in which they get their colors."""
    return np.unique(y if classes is None else np.concatenate([y, checks.labels(classes)]))


def set_aspect(ax: Axes, points: Floats) -> None:
    """Give both axes the same scale, unless that would squash the picture into a line."""
    width, height = np.ptp(points, axis=0)
    lopsided = min(width, height) > 0 and max(width, height) > 10 * min(width, height)
    ax.set_aspect("auto" if lopsided else "equal")


def neighborhood(
    X: Table,
    y: Column,
    query: Any,
    k: int = 3,
    metric: MetricLike = "euclidean",
    ax: Axes | None = None,
    names: Names = None,
) -> Axes:
    """A query, joined to its k nearest examples, inside the ball that just holds them."""
    points, metric = plane_points(X), resolve(metric)
    why = KNNClassifier(k, metric).fit(points, y).explain(query)
    q = plane_points(checks.one_example(query))[0]
    ax = scatter(X, y, ax, names)
    for row in why.rows:
        ax.plot(*np.array([q, points[row]]).T, color=style.GRAY, linewidth=1)
    norm = geometry(metric)
    if norm is not None and (norm.stretch is None or norm.stretch.all()):
        radius = metric.between(q[None], points[why.rows[-1:]])
        ax.plot(*(q + radius * unit_circle(metric)).T, ":", color=style.GRAY)
    ax.scatter(q[0], q[1], marker="*", s=170, color="black", label="query", zorder=4)
    ax.set_title(f"k = {len(why.rows)}: predict {style.plain(why.prediction)}")
    style.legend_beside(ax)
    return ax


def unit_balls(ps: Sequence[float] = (0.5, 1, 2, np.inf), ax: Axes | None = None) -> Axes:
    """For each p, the points at distance 1 from the origin under the p-norm."""
    circles = [unit_circle(Minkowski(p)) for p in ps]
    ax = style.axes(ax)
    known = {1: " (Manhattan)", 2: " (Euclidean)", np.inf: " (Chebyshev)"}
    for i, (p, circle) in enumerate(zip(ps, circles)):
        label = f"p = {p:g}{known.get(p, '')}".replace("inf", "∞")
        ax.plot(*circle.T, color=style.color(i), linestyle=style.DASHES[i % 4], label=label)
    ax.set(xlabel="difference in feature 1", ylabel="difference in feature 2", aspect="equal")
    style.legend_beside(ax)
    return ax


def unit_circle(metric: Metric) -> Floats:
    """Points in every direction, each pulled in or pushed out to distance 1."""
    angles = np.linspace(0, 2 * np.pi, 721)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    return directions / metric.between(directions, np.zeros((1, 2)))[:, None]
