"""Figures of training sets that were edited or thinned."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from .. import coresets, voronoi
from .._support import checks
from .._support.types import Array, Column, Floats, Table
from ..editing_trials import Trials
from ..neighbors import MARGIN, nearest
from ..one_nn import OneNN
from . import style
from .points import scatter
from .regions import decision_surface
from .style import Names


def edited_surfaces(
    X: Table,
    y: Column,
    kept: Mapping[str, Column],
    axes: Sequence[Axes] | None = None,
    names: Names = None,
    before: bool = True,
    examples: bool = True,
) -> list[Axes]:
    """The 1-NN regions `before` editing, and after it for each named list of kept rows.

    With `examples=False` the regions are outlined, and no marker hides the small ones.
    """
    points = voronoi.plane_points(X)
    y, box = checks.labels(y, len(points)), voronoi.checked_box(None, points)
    every = np.arange(len(y))
    sets = [("all examples", every)] * before + [(name, every[kept[name]]) for name in kept]
    columns, size = (2, (5, 3.6)) if len(sets) in (2, 4) else (3, (3.9, 3.1))
    axes = style.several(axes, len(sets), columns=columns, size=size)
    for ax, (name, rows) in zip(axes, sets):
        decision_surface(OneNN(), points[rows], y[rows], ax, box=box, resolution=250, classes=y)
        if examples:
            for markers in ax.collections:
                markers.set_sizes([14 if len(rows) > 100 else 34])  # type: ignore[attr-defined]
            _dots(ax, np.delete(points, rows, axis=0), "removed")
        else:
            _regions_alone(ax, np.unique(y))
        style.label_axes(ax, X, names)
        ax.set_title(f"{style.plain(name)}: {len(rows)} rows")
    style.shared_legend(axes)
    return axes


def _regions_alone(ax: Axes, classes: Array) -> None:
    """Take the markers off a decision surface, and outline and name the region of each class."""
    for markers in list(ax.collections):
        markers.remove()
    (image,) = ax.images
    predicted = np.asarray(image.get_array())
    for i, label in enumerate(classes):
        region = predicted == i
        if region.any() and not region.all():
            ax.contour(
                region, [0.5], extent=image.get_extent(), origin="lower", colors="k", linewidths=0.6
            )
        ax.fill([], [], color=style.tint(i), label=f"predicted: {style.plain(label)}")


def removed_rows(
    X: Table, y: Column, kept: Column, ax: Axes | None = None, names: Names = None
) -> Axes:
    """All the examples, with a ring around each one that is not among the rows `kept`."""
    points = voronoi.plane_points(X)
    removed = np.delete(points, kept, axis=0)
    ax = style.axes(ax, size=(8, 4.8))
    scatter(X, y, ax, names)
    for markers in ax.collections:
        markers.set_sizes([24])  # type: ignore[attr-defined]
    ax.plot(*removed.T, "o", ms=10, mfc="none", mec="black", label="removed", zorder=4)
    ax.set_title(f"{len(removed)} of {len(points)} rows removed")
    style.legend_beside(ax)
    return ax


def size_against_accuracy(trials: Trials, ax: Axes | None = None) -> Axes:
    """One point for each rule and each order of the rows. Up and to the left is better."""
    ax = style.axes(ax, size=(8, 4.4))
    for i, (name, sizes) in enumerate(trials.sizes.items()):
        label, percent = style.plain(name), 100 * trials.accuracies[name]
        look: dict[str, Any] = {"color": style.color(i), "marker": style.marker(i), "alpha": 0.8}
        ax.scatter(sizes, percent, edgecolors="black", linewidths=0.4, label=label, **look)
    ax.set(xscale="log", xlabel="rows kept", ylabel="test accuracy of 1-NN (%)")
    style.plain_log_ticks(ax)
    ax.grid(alpha=0.25)
    style.legend_beside(ax)
    return ax


def covers(
    X: Table,
    centers: Mapping[str, Column],
    axes: Sequence[Axes] | None = None,
    names: Names = None,
    disks: float | None = None,
) -> list[Axes]:
    """For each named list of rows, the smallest equal disks around them that cover all of X.

    If `disks` is given, all the disks have that radius, and the rows outside them are marked.
    """
    points = voronoi.plane_points(X)
    radii = [coresets.radius(points, rows) for rows in centers.values()]
    axes = style.several(axes, len(centers), size=(5, 3.9))
    margin = max(radii) if disks is None else checks.positive(disks, "disks")
    (left, bottom), (right, top) = points.min(axis=0) - margin, points.max(axis=0) + margin
    for ax, (name, rows), radius in zip(axes, centers.items(), radii):
        reach = radius if disks is None else disks
        for center in points[rows]:
            ax.add_patch(Circle(center, reach, fc=style.tint(0), ec="none", zorder=0))
            ax.add_patch(Circle(center, reach, fill=False, ec=style.color(0), lw=0.4))
        _dots(ax, points, "examples")
        gaps, _ = nearest(points[rows], points)
        outside = points[gaps[:, 0] > reach * MARGIN]
        if len(outside) > 0:
            ax.plot(*outside.T, "x", ms=5, color="black", label="not covered")
        x1, x2 = points[rows].T
        ax.scatter(x1, x2, color=style.color(4), marker="D", s=22, label="centers")
        style.label_axes(ax, X, names)
        ax.set(aspect="equal", title=f"{style.plain(name)}: radius {radius:.2g}")
        ax.update_datalim([(left, bottom), (right, top)])
        ax.autoscale_view()
    style.shared_legend(axes)
    return axes


def _dots(ax: Axes, points: Floats, label: str) -> None:
    if len(points):
        ax.scatter(
            points[:, 0], points[:, 1], s=3, color=style.GRAY, alpha=0.6, linewidths=0, label=label
        )
