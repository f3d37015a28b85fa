"""Figures of what a classifier predicts across the plane (chapter: Figures 3.1 and 3.2)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import ListedColormap

from .. import voronoi
from .._support import checks
from .._support.types import Box, Column, Table
from ..knn import KNNClassifier
from . import style
from .points import all_classes, scatter, set_aspect
from .style import Names


def decision_surface(
    model: Any,
    X: Table,
    y: Column,
    ax: Axes | None = None,
    names: Names = None,
    box: Box | None = None,
    resolution: int = 400,
    classes: Column = None,
) -> Axes:
    """The class that a model predicts at each pixel, under the examples X and y.

    A fitted model is drawn as it is. Of an unfitted one, a copy is fitted to X and y.
    """
    points = voronoi.plane_points(X)
    if getattr(model, "_estimator_type", None) == "regressor":
        raise TypeError("A decision surface needs a classifier; try regression_curve.")
    y, box = checks.labels(y, len(points)), voronoi.checked_box(box, points)
    model = style.fitted(model, points, y)
    steps = (np.arange(checks.whole_number(resolution, "resolution")) + 0.5) / resolution
    x1, x2 = np.interp(steps, (0, 1), box[:2]), np.interp(steps, (0, 1), box[2:])
    pixels = np.column_stack([x.ravel() for x in np.meshgrid(x1, x2)])
    predicted = np.reshape(model.predict(pixels), (resolution, resolution))
    classes = all_classes(all_classes(y, classes), getattr(model, "classes_", y))
    ax = scatter(X, y, ax, names, classes)
    ax.imshow(
        np.searchsorted(classes, predicted),
        cmap=ListedColormap([style.tint(i) for i in range(len(classes))]),
        vmin=-0.5,
        vmax=len(classes) - 0.5,
        extent=box,
        origin="lower",
        interpolation="nearest",
    )
    return _framed(ax, box)


def surface_panels(
    models: Mapping[str, Any],
    X: Table,
    y: Column,
    axes: Sequence[Axes] | None = None,
    names: Names = None,
    box: Box | None = None,
    resolution: int = 300,
) -> list[Axes]:
    """One decision surface for each named model, side by side."""
    axes = style.several(axes, len(models))
    for ax, (title, model) in zip(axes, models.items()):
        decision_surface(model, X, y, ax, names, box, resolution).set_title(style.plain(title))
    style.shared_legend(axes)
    return axes


def surfaces_by_k(
    X: Table, y: Column, ks: Sequence[int], axes: Sequence[Axes] | None = None, names: Names = None
) -> list[Axes]:
    """One decision surface for each k, as in the chapter's Figure 3.2."""
    titles = [f"k = m = {len(y)}" if k in (None, len(y)) else f"k = {k}" for k in ks]
    models = dict(zip(titles, map(KNNClassifier, ks)))
    return surface_panels(models, X, y, axes, names, resolution=400)


def voronoi_diagram(
    X: Table,
    y: Column,
    ax: Axes | None = None,
    names: Names = None,
    box: Box | None = None,
    cells: bool = True,
    boundary: bool = True,
    classes: Column = None,
) -> Axes:
    """The exact regions of 1-NN, with the outlines of the `cells`, the `boundary`, or both."""
    points = voronoi.plane_points(X)
    y, box = checks.labels(y, len(points)), voronoi.checked_box(box, points)
    ax = scatter(X, y, ax, names, classes)
    tints = [style.tint(int(i)) for i in np.ravel(np.searchsorted(all_classes(y, classes), y))]
    outline = style.GRAY if cells else "face"
    polygons = voronoi.cells(points, box)
    ax.add_collection(PolyCollection(polygons, facecolors=tints, edgecolors=outline, lw=0.5))
    if boundary:
        segments = list(voronoi.boundary(points, y, box))
        ax.add_collection(LineCollection(segments, colors="black", lw=1.6, label="boundary"))
        style.legend(ax)
    return _framed(ax, box)


def voronoi_panels(
    X: Table,
    y: Column,
    axes: Sequence[Axes] | None = None,
    names: Names = None,
    box: Box | None = None,
) -> list[Axes]:
    """The chapter's Figure 3.1: the examples, their cells, and the decision boundary."""
    box = voronoi.checked_box(box, voronoi.plane_points(X))
    axes = style.several(axes, 3, size=(3.6, 3.9))
    _framed(scatter(X, y, axes[0], names), box).set_title("(a) training examples")
    voronoi_diagram(X, y, axes[1], names, box, boundary=False).set_title("(b) Voronoi cells")
    voronoi_diagram(X, y, axes[2], names, box, cells=False).set_title("(c) decision boundary")
    style.shared_legend(axes)
    return axes


def _framed(ax: Axes, box: Box) -> Axes:
    ax.set(xlim=box[:2], ylim=box[2:])
    set_aspect(ax, np.reshape(box, (2, 2)).T)
    return ax
