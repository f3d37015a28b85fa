"""One question of hashing in the plane: points, their shadows on a direction, and its slices."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import voronoi
from .._support import checks
from .._support.types import Table
from . import style


def projection_slices(X: Table, direction: Any, width: float, ax: Axes | None = None) -> Axes:
    """Each point's projection onto a direction of length 1, and the slices of this width."""
    points = voronoi.plane_points(X)
    (along,) = voronoi.plane_points(checks.one_example(direction))
    if not np.isclose(along @ along, 1):
        raise ValueError(f"The direction must have length 1; got {along.tolist()}.")
    if not 0 < width < np.inf:
        raise ValueError(f"The width must be a positive number; got {width}.")
    across = np.array([-along[1], along[0]])
    projections = points @ along
    shadows = projections[:, None] * along
    slices = np.floor(np.append(projections, 0) / width).astype(int)
    cuts = width * np.arange(slices.min(), slices.max() + 2)

    ax = style.axes(ax, size=(7, 5))
    ruler = cuts[:, None] * along
    ax.plot(*ruler.T, color=style.color(1), lw=2, label="line along the direction")
    for i, spot in enumerate(ruler):
        label = "cuts" if i == 0 else ""
        ax.axline(tuple(spot), tuple(spot + across), color="black", lw=0.8, label=label)
    for number, start in enumerate(ruler[:-1], start=slices.min()):
        x1, x2 = start + width * (0.5 * along + 0.6 * across)
        ax.text(x1, x2, f"slice {number}", ha="center", va="center", color=style.GRAY)

    for point, shadow, projection in zip(points, shadows, projections):
        ax.plot(*np.transpose([point, shadow]), ":", color=style.GRAY)
        text = f"{projection:.1f}"
        ax.annotate(text, tuple(shadow), (-6, 3), textcoords="offset points", ha="right")
    ax.plot(*points.T, "o", color=style.color(0), label="points")
    ax.plot(*shadows.T, "s", ms=5, color=style.color(4), label="shadows")
    ax.plot(0, 0, "+", ms=12, color="black", label="origin")

    shown = np.vstack([points, ruler])
    low, high = shown.min(axis=0) - 0.6 * width, shown.max(axis=0) + width / 3
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel="x1", ylabel="x2", aspect="equal")
    style.legend_beside(ax)
    return ax
