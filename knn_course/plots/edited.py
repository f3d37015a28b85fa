"""Figures of training sets that were edited or thinned."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from .. import coresets, voronoi
from .._support import checks
from .._support.types import Column, Floats, Table
from ..editing_trials import Trials
from ..one_nn import OneNN
from . import style
from .regions import decision_surface
from .style import Names


def edited_surfaces(
    X: Table,
    y: Column,
    kept: Mapping[str, Column],
    axes: Sequence[Axes] | None = None,
    names: Names = None,
    before: bool = True,
) -> list[Axes]:
    """The 1-NN regions `before` editing, and after it for each named list of kept rows."""
    points = voronoi.plane_points(X)
    y, box = checks.labels(y, len(points)), voronoi.checked_box(None, points)
    every = np.arange(len(y))
    sets = [("all examples", every)] * before + [(name, every[kept[name]]) for name in kept]
    axes = style.several(axes, len(sets), columns=2 if len(sets) == 4 else 3, size=(3.9, 3.1))
    for ax, (name, rows) in zip(axes, sets):
        decision_surface(OneNN(), points[rows], y[rows], ax, box=box, resolution=250, classes=y)
        for kept_points in ax.collections:
            kept_points.set_sizes([18 if len(rows) > 100 else 34])  # type: ignore[attr-defined]
        _dots(ax, np.delete(points, rows, axis=0), "removed")
        style.label_axes(ax, X, names)
        ax.set_title(f"{style.plain(name)}: {len(rows)} rows")
    style.shared_legend(axes)
    return axes


def size_against_accuracy(trials: Trials, ax: Axes | None = None) -> Axes:
    """One point for each rule and each order of the rows. Up and to the left is better."""
    ax = style.axes(ax)
    for i, (name, sizes) in enumerate(trials.sizes.items()):
        label, percent = style.plain(name), 100 * trials.accuracies[name]
        ax.scatter(
            sizes, percent, color=style.color(i), marker=style.marker(i), alpha=0.8, label=label
        )
    ax.set(xscale="log", xlabel="rows kept", ylabel="test accuracy of 1-NN (%)")
    style.plain_log_ticks(ax)
    ax.grid(alpha=0.25)
    style.legend_beside(ax)
    return ax


def covers(
    X: Table, centers: Mapping[str, Column], axes: Sequence[Axes] | None = None, names: Names = None
) -> list[Axes]:
    """For each named list of rows, the smallest equal disks around them that cover all of X."""
    points = voronoi.plane_points(X)
    radii = [coresets.radius(points, rows) for rows in centers.values()]
    axes = style.several(axes, len(centers), size=(4.6, 3.7))
    (left, bottom), (right, top) = points.min(axis=0) - max(radii), points.max(axis=0) + max(radii)
    for ax, (name, rows), radius in zip(axes, centers.items(), radii):
        for center in points[rows]:
            ax.add_patch(Circle(center, radius, fc=style.tint(0), ec="none", zorder=0))
            ax.add_patch(Circle(center, radius, fill=False, ec=style.color(0), lw=0.4))
        _dots(ax, points, "examples")
        x1, x2 = points[rows].T
        ax.scatter(x1, x2, color=style.color(4), marker="D", s=22, label="centers")
        style.label_axes(ax, X, names)
        ax.set(aspect="equal", title=f"{style.plain(name)}: radius {radius:.3g}")
        ax.update_datalim([(left, bottom), (right, top)])
        ax.autoscale_view()
    style.shared_legend(axes)
    return axes


def _dots(ax: Axes, points: Floats, label: str) -> None:
    if len(points):
        ax.scatter(
            points[:, 0], points[:, 1], s=3, color=style.GRAY, alpha=0.6, linewidths=0, label=label
        )
