"""Figures of learned directions: as arrows, as pictures, and by what they do to a neighborhood."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column, Table
from ..distances import euclidean
from ..neighbors import nearest
from ..projections import PCA, Whiten
from ..voronoi import plane_points
from . import style
from .images import image_row
from .points import scatter, unit_circle
from .style import Names


def principal_directions(X: Table, ax: Axes | None = None, names: Names = None) -> Axes:
    """Points in the plane, their principal directions, and their shadows on the first of those."""
    points = plane_points(X)
    pca = PCA().fit(points)
    shadows = PCA(1).fit(points).inverse_transform(pca.apply(points)[:, :1])

    ax = style.axes(ax, size=(6.6, 4.4))
    for i, (direction, spread) in enumerate(zip(pca.directions_, pca.spreads_)):
        ends = pca.center_ + np.outer([-2, 2], spread * direction)
        label = f"direction {i + 1}: {pca.shares_[i]:.0%} of the variance"
        ax.plot(*ends.T, color=style.color(i + 1), ls=style.DASHES[i], lw=2, label=label)
    ax.plot(*np.transpose([points, shadows], (2, 0, 1)), ":", color=style.GRAY, lw=1)
    ax.plot(*points.T, "o", color=style.color(0), label="points")
    ax.plot(*shadows.T, "s", ms=4, color=style.color(4), label="shadows on direction 1")
    ax.set_aspect("equal")
    style.label_axes(ax, X, names)
    style.legend_beside(ax)
    return ax


def direction_images(
    directions: Table, titles: Column, axes: Sequence[Axes] | None = None
) -> list[Axes]:
    """Directions among square pictures, each drawn as a picture on its own scale. A pixel is red
    if its entry is positive, blue if that is negative, and white if it is 0."""
    axes = image_row(directions, titles, axes)
    for ax, row in zip(axes, checks.numbers(directions)):
        largest = np.abs(row).max() or 1
        ax.images[-1].set(cmap="RdBu_r", clim=(-largest, largest))
    return axes


def whitening(
    X: Table,
    y: Column,
    query: Any,
    k: int = 5,
    axes: Sequence[Axes] | None = None,
    names: Names = None,
) -> list[Axes]:
    """A query's k nearest by Euclidean and by Mahalanobis distance, before and after whitening."""
    points, q = plane_points(X), plane_points(checks.one_example(query))
    whiten = Whiten().fit(points)
    if np.count_nonzero(whiten.directions_.any(axis=1)) < 2:
        raise ValueError("These points lie on one line. The figure needs a cloud with some width.")
    white, white_q = whiten.apply(points), whiten.apply(q)
    circle = unit_circle(euclidean)
    back = np.linalg.inv(whiten.directions_).T
    outlines = {
        "Euclidean": q + nearest(points, q, k)[0][0, -1] * circle,
        "Mahalanobis": q + nearest(white, white_q, k)[0][0, -1] * circle @ back,
    }

    before, after = style.several(axes, 2, size=(5.4, 5))
    scatter(X, y, before, names).set_title("as measured")
    scatter(white, y, after, ["direction 1, in spreads", "direction 2, in spreads"])
    after.set_title("whitened")
    for (name, outline), dashes in zip(outlines.items(), [":", "-"]):
        label = f"the {k} nearest, {name}"
        before.plot(*outline.T, dashes, color="black", lw=1.2, label=label)
        after.plot(*whiten.apply(outline).T, dashes, color="black", lw=1.2)
    for ax, spot in [(before, q), (after, white_q)]:
        ax.plot(*spot.T, "*", ms=11, color="black", label="query", zorder=4)
    style.shared_legend([before, after])
    return [before, after]
