"""Figures of the curse of dimensionality."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .. import curse_of_dimensionality as curse
from .._support.types import Seed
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
    return lines((bins[1:] + bins[:-1]) / 2, series, ax, ("distance / mean distance", "density"))
