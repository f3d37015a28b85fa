"""Figures of the curse of dimensionality."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
from matplotlib.axes import Axes

from .. import curse_of_dimensionality as curse
from .._support.types import Floats, Seed
from . import style
from .curves import lines


def average_distance_by_dimension(ax: Axes | None = None, seed: Seed = 0) -> Axes:
    """The lecture's table of average distances, beside a fresh sample and the exact values."""
    ns, slide = np.arange(1, 11), curse.LECTURE_TABLE
    exact = {"exact": [curse.expected_distance(n) for n in ns.tolist()]}
    ax = lines(ns, exact, ax, ("dimensions n", "average distance (cube side = 1)"))
    fresh = [curse.average_distance(n, seed=seed) for n in slide]
    for i, (label, values) in enumerate(
        {"slide": slide.values(), "fresh sample": fresh}.items(), 1
    ):
        hollow = {"marker": style.marker(i), "mec": style.color(i), "mfc": "none", "ms": 9}
        ax.plot(list(slide), list(values), ls="", label=label, mew=1.5, **hollow)  # type: ignore[arg-type]
    style.legend(ax)
    return ax


def distance_histograms(
    ns: Sequence[int] = (2, 10, 100), ax: Axes | None = None, seed: Seed = 0
) -> Axes:
    """For each dimension, how distances in the unit cube spread around their mean."""
    bins = np.linspace(0, 2.5, 101)
    shares = {n: curse.distance_sample(n, seed=seed) / curse.expected_distance(n) for n in ns}
    series = {f"n = {n}": np.histogram(d, bins, density=True)[0] for n, d in shares.items()}
    names = ("distance / mean distance", "how common (density)")
    return lines((bins[1:] + bins[:-1]) / 2, series, ax, names)


def small_cubes(share: float = 0.1, axes: Sequence[Axes] | None = None) -> list[Axes]:
    """The unit cube in 1, 2 and 3 dimensions, each with a smaller one that holds this share."""
    if not 0 < share <= 1:
        raise ValueError(f"share must be above 0 and at most 1, such as 0.1; got {share}.")
    axes = style.several(axes, 3, size=(3.3, 3.3))
    for n, ax in enumerate(axes, start=1):
        side = share ** (1 / n)
        for edge in _edges(n):
            ax.plot(*edge.T, color=style.GRAY, linewidth=1)
            ax.plot(*(side * edge).T, color=style.color(0), linewidth=3, zorder=3)
        ax.set(xlim=(-0.1, 1.5), ylim=(-0.1, 1.4), aspect="equal", xticks=[0, 0.5, 1])
        ax.set(title=f"n = {n}: side {side:.2f}", xlabel="feature 1")
        if n == 1:
            ax.set_yticks([])
        else:
            ax.set(ylabel="feature 2", yticks=[0, 0.5, 1])
        if n == 3:
            ax.text(1.27, 0.08, "feature 3", rotation=37, ha="center", va="center")
    return axes


def _edges(n: int) -> list[Floats]:
    """The two ends of each edge of the unit n-cube, on paper: the third axis runs at a slant."""
    on_paper = np.array([[1, 0], [0, 1], [0.4, 0.3]])[:n]
    corners = np.array(list(product([0, 1], repeat=n)))
    return [np.array([a, b]) @ on_paper for a, b in combinations(corners, 2) if np.sum(a != b) == 1]
