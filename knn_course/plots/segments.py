"""The boundary of k-NN in the plane, drawn exactly, one straight segment at a time.

The vote can change only where two examples of different classes trade places as the k-th nearest.
Such a place lies on the bisector of the two, and has exactly k - 1 other examples nearer to it.
So walk along each bisector, and keep the stretches on which the trade changes the winner.
"""

from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from .. import voronoi
from .._support import checks
from .._support.types import Box, Column, Floats, Table
from ..knn import KNNClassifier
from . import style
from .regions import decision_surface

MAX_POINTS = 300


def exact_boundary(
    X: Table, y: Column, k: int, ax: Axes | None = None, box: Box | None = None
) -> Axes:
    """k-NN's regions and their boundary, with a dot at both ends of every straight segment."""
    segments = boundary_segments(X, y, k, box)
    ax = decision_surface(KNNClassifier(k), X, y, ax, box=box, resolution=200)
    for markers in ax.collections:
        markers.set(sizes=[14], linewidth=0)
    ax.add_collection(LineCollection(list(segments), colors="black", linewidths=0.7, zorder=4))
    ax.plot(*segments.reshape(-1, 2).T, "k.", markersize=3.5, label="end of a segment", zorder=4)
    ax.set_title(f"k = {k}: {len(segments)} segments")
    style.legend(ax)
    return ax


def boundary_segments(X: Table, y: Column, k: int, box: Box | None = None) -> Floats:
    """The [start, end] of each segment inside the box, under Euclidean distance and equal votes.

    It is meant for a hundred or so randomly placed points: the time grows like m⁴, and it assumes
    that no four points lie on one circle, as they do on a grid.

    >>> boundary_segments([[1, 1], [3, 1]], ["a", "b"], k=1, box=(0, 4, 0, 2))
    array([[[2., 0.],
            [2., 2.]]])
    """
    X = voronoi.plane_points(X)
    y, k = checks.labels(y, len(X)), checks.neighbor_count(k, len(X))
    box = voronoi.checked_box(box, X)
    if len(X) > MAX_POINTS:
        raise ValueError(
            f"The exact boundary takes at most {MAX_POINTS} points; got {len(X):,}. "
            "`decision_surface` draws the regions of any number."
        )
    if len(np.unique(X, axis=0)) < len(X):
        raise ValueError("Some rows of X are equal, and so have no bisector. Keep one of each.")
    ballots = (y[:, None] == np.unique(y)).astype(int)  # a row per example, with a 1 for its class

    segments = []
    for i, j in combinations(range(len(X)), 2):
        if y[i] == y[j]:
            continue
        others = np.delete(np.arange(len(X)), [i, j])
        stops = _stops(X[i], X[j], X[others], box)
        middles = (stops[:-1] + stops[1:]) / 2
        nearer = _lead(X[i], X[others], middles) > 0
        for s in np.flatnonzero(nearer.sum(axis=1) == k - 1):
            votes = ballots[others[nearer[s]]].sum(axis=0)
            if np.argmax(votes + ballots[i]) != np.argmax(votes + ballots[j]):
                segments.append(stops[s : s + 2])
    return np.array(segments).reshape(-1, 2, 2)


def _stops(a: Floats, b: Floats, others: Floats, box: Box) -> Floats:
    """In order, where the bisector of a and b meets the box, or another example draws level."""
    middle = (a + b) / 2
    along = np.array([a[1] - b[1], b[0] - a[0]])  # the bisector is middle + t * along

    # The lead of each other example changes linearly with t, so two values tell where it is 0.
    at_0, at_1 = _lead(a, others, np.array([middle, middle + along]))
    with np.errstate(divide="ignore", invalid="ignore"):  # parallel lines meet at infinity
        level = at_0 / (at_0 - at_1)
        walls = (np.reshape(box, (2, 2)) - middle[:, None]) / along[:, None]
    enters, leaves = walls.min(axis=1).max(), walls.max(axis=1).min()
    if not enters < leaves:
        return np.empty((0, 2))
    t = np.unique([enters, leaves, *level[(enters < level) & (level < leaves)]])
    return middle + t[:, None] * along


def _lead(a: Floats, others: Floats, places: Floats) -> Floats:
    """For each place and other example: the squared distance to a, minus that to the other."""
    return 2 * (places - a) @ (others - a).T - np.sum((others - a) ** 2, axis=1)
