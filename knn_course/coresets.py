"""A few rows that stand for all the others (chapter: section 3.5, "coresets").

The radius of a set of centers is the distance from the worst-served row to its nearest center:

    radius = max over rows x of  min over centers c of  d(x, c)

Finding the centers with the least radius is NP-hard. The greedy rule, "add the row that is now
worst served", comes within a factor of 2 under any true metric. It never looks at a label.
"""

import numpy as np

from ._support import checks
from ._support.space import Space
from ._support.types import Column, Ints, Table
from .distances import MetricLike, resolve
from .neighbors import TIE, Index


def k_center(X: Table, size: int, metric: MetricLike = "euclidean", first: int = 0) -> Ints:
    """The numbers of `size` rows, starting with `first`, each the farthest from those before it.

    Of equally far rows the earliest wins. The cost is one pass over X for each center.

    >>> k_center([[0], [1], [4], [9], [10]], size=3)
    array([0, 4, 2])
    """
    space = Space(X, resolve(metric))
    points, m = space.points, len(space)
    if checks.whole_number(size, "size") > m or checks.whole_number(first, "first", 0) >= m:
        raise ValueError(f"X has only {m} rows; got size={size} and first={first}.")

    centers = [first]
    gaps = np.full(m, np.inf)  # from each row to its nearest center
    while len(centers) < size:
        newest = centers[-1]
        to_newest = space.metric.all_pairs(points, points[[newest]])[:, 0]
        gaps = np.minimum(gaps, to_newest)
        gaps[newest] = -1  # not to be picked again, even when only copies are left
        farthest = np.flatnonzero(gaps * (1 + TIE) >= gaps.max())
        centers.append(int(farthest[0]))
    return np.array(centers)


def radius(X: Table, centers: Column, metric: MetricLike = "euclidean") -> float:
    """How far a row of X can be from the nearest of the rows numbered `centers`.

    >>> radius([[0], [1], [4], [9], [10]], centers=[0, 4])
    4.0
    """
    space = Space(X, resolve(metric))
    rows = np.asarray(centers)
    listed = rows.ndim == 1 and rows.dtype.kind in "iu" and len(rows) > 0
    if not listed or rows.min() < 0 or rows.max() >= len(space):
        raise ValueError(f"centers must list one or more row numbers from 0 to {len(space) - 1}.")
    distances, _ = Index(space.take(rows)).search(space.points, 1)
    return float(space.metric.report(distances).max())
