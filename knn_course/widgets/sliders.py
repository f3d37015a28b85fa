"""The explorers. Each is a figure from `plots`, with some of its arguments tied to controls."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import curse_of_dimensionality, editing, plots, tree_trace, voronoi
from .._support import checks
from .._support.types import Column, Floats, Table
from ..density import KernelDensity, bandwidth_by_rule
from ..distances import Minkowski
from ..indexes import GraphIndex
from ..kdtree import KDTree
from ..knn import KNNClassifier, KNNRegressor
from ..plots.densities import density_curve
from ..plots.searching import search_step
from ..plots.style import Names
from ..plots.vector_indexes import graph_step, require_index
from ..plots.widget_frames import condensing_step
from ..weighting import WEIGHTS, Gaussian
from .explorer import Explorer, buttons, resolution, slider

KS = [*range(1, 10), 11, 15, 19, 25, 35, 51, 75, 101, 125, 150]
PS = [0.5, 0.75, 1, 1.5, 2, 3, 5, 10, np.inf]
SCALES = [0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100]
DIMENSIONS = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200]


def surface(
    X: Table, y: Column, names: Names = None, vary: Sequence[str] = ("k", "p", "weights", "scale")
) -> Explorer:
    """k-NN's regions over two features, with a control for each setting named in `vary`.

    The scale multiplies the second feature before distances are taken, as a change of its unit
    would. The picture stays in the original units.

    >>> explorer = surface([[0, 0], [1, 0], [0, 1]], ["a", "b", "b"], vary=["k"])
    >>> explorer.controls["k"].value = 1
    >>> explorer.ax.get_title()
    'k = 1, p = 2, uniform weights, x2 scale 1'
    """
    m = len(voronoi.plane_points(X))
    start = min(5, m)

    def draw(
        ax: Axes, k: int = start, p: float = 2, weights: str = "uniform", scale: float = 1
    ) -> None:
        metric = Minkowski(p, weights=[1, scale if p == np.inf else scale**p])
        model = KNNClassifier(k, metric, weights)
        plots.decision_surface(model, X, y, ax, names, resolution=resolution(k))
        title = f"k = {k}, p = {p:g}, {weights} weights, x2 scale {scale:g}"
        ax.set_title(title.replace("inf", "∞"))

    controls = {
        "k": slider("neighbors k", {min(k, m) for k in KS}, start),
        "p": slider("p of the norm", PS, 2),
        "weights": buttons("weights", WEIGHTS),
        "scale": slider("x2 scale", SCALES, 1),
    }
    listed = [vary] if isinstance(vary, str) else vary
    chosen = {name: checks.choice(name, controls, "Each name in vary") for name in listed}
    return Explorer("Decision surface", draw, **chosen)


def bandwidth(X: Table, y: Column, names: Names = None) -> Explorer:
    """Regression on one feature from all the examples, weighted by exp(-d²/C), as C varies."""
    Cs = _around(bandwidth_by_rule(X) ** 2 / 5, factor=1000)  # from nearly 1-NN to nearly flat

    def draw(ax: Axes, C: float) -> None:
        plots.regression_curve(KNNRegressor(k=None, weights=Gaussian(C)), X, y, ax, names)
        ax.set_title(f"Gaussian weights, C = {C:g}")

    return Explorer("Bandwidth", draw, C=slider("bandwidth C", Cs, Cs[len(Cs) // 2]))


def density_bandwidth(X: Table, names: Names = None) -> Explorer:
    """The kernel density of one feature, as the bandwidth varies around Silverman's."""
    hs = _around(bandwidth_by_rule(X), factor=20)

    def draw(ax: Axes, h: float) -> None:
        density_curve(KernelDensity(h), X, ax, names)
        ax.set_title(f"kernel density, h = {h:g}")

    return Explorer("Kernel density", draw, h=slider("bandwidth h", hs, hs[len(hs) // 2]))


def dimension() -> Explorer:
    """Distances between random points in the unit n-cube, beside those in the square."""

    def draw(ax: Axes, n: int) -> None:
        mean = curse_of_dimensionality.expected_distance(n)
        spread = curse_of_dimensionality.relative_spread(n)
        plots.distance_histograms([2, n], ax)
        ax.set(title=f"n = {n}: mean distance {mean:.2f}, give or take {spread:.0%}", ylim=(0, 10))

    return Explorer("Dimension", draw, n=slider("dimensions n", DIMENSIONS, 20))


def tree_query(tree: KDTree, query: Any, k: int = 1, names: Names = None) -> Explorer:
    """One query's way through a k-d tree over two features, a step at a time."""
    if not isinstance(tree, KDTree):
        raise TypeError(f"This needs a tree, as in KDTree(X); got {type(tree).__name__}.")
    trace = tree_trace.trace(tree, query, k)

    def draw(ax: Axes, step: int) -> None:
        search_step(trace, step, ax, names)

    return Explorer("k-d tree query", draw, step=_steps(len(trace.steps), start=1))


def graph_walk(index: GraphIndex, query: Any, names: Names = None) -> Explorer:
    """One query's walk on a neighbor graph over two features, a step at a time."""
    require_index(index, GraphIndex, "NeighborGraph")
    steps = index.trace(query)

    def draw(ax: Axes, step: int) -> None:
        graph_step(index, query, step, ax, names)

    return Explorer("Graph walk", draw, step=_steps(len(steps), start=1))


def condensing(X: Table, y: Column, names: Names = None) -> Explorer:
    """Hart's condensing over two features, one added row at a time."""
    added = editing.condense(voronoi.plane_points(X), y)

    def draw(ax: Axes, step: int) -> None:
        condensing_step(X, y, added, step, ax, names)

    return Explorer("Condensing", draw, step=_steps(len(added), start=min(2, len(added))))


def _steps(count: int, start: int) -> Any:
    return slider("step", range(1, count + 1), start)


def _around(middle: float, factor: float) -> list[float]:
    """25 round numbers in equal ratios, from middle / factor up to middle * factor."""
    stops: Floats = np.geomspace(middle / factor, middle * factor, 25)
    return [float(f"{stop:.2g}") for stop in stops]
