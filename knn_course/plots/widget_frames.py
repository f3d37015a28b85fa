"""Single moments of things that move: a query and its neighbors, and condensing."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from .. import voronoi
from .._support import checks
from .._support.types import Column, Table
from ..knn import KNNClassifier
from . import style
from .regions import decision_surface
from .style import Names


def query_on_surface(
    model: KNNClassifier,
    X: Table,
    y: Column,
    query: Any,
    ax: Axes | None = None,
    names: Names = None,
    **surface: Any,
) -> Axes:
    """A query, joined to its neighbors, on a model's regions. `surface` goes to `decision_surface`.

    A fitted model is drawn as it is. Of an unfitted one, a copy is fitted to X and y.
    """
    points, q = voronoi.plane_points(X), voronoi.plane_points(checks.one_example(query))[0]
    model = style.fitted(model, points, y)
    why = model.explain(q)
    ax = decision_surface(model, X, y, ax, names, **surface)
    links = [[q, points[row]] for row in why.rows]
    ax.add_collection(LineCollection(links, colors="black", lw=1, label="neighbors"), autolim=False)
    ax.plot(*q, "*", ms=15, color="black", label="query", zorder=4)
    ax.set_title(f"k = {len(why.rows)}: predict {style.plain(why.prediction)}")
    style.legend_beside(ax)
    return ax


def condensing_step(
    X: Table, y: Column, added: Column, step: int, ax: Axes | None = None, names: Names = None
) -> Axes:
    """The 1-NN regions of the first `step` rows in `added`, and the other rows they get wrong."""
    points = voronoi.plane_points(X)
    y, box = checks.labels(y, len(points)), voronoi.checked_box(None, points)
    if checks.whole_number(step, "step") > len(added):
        raise ValueError(f"step={step}, but only {len(added)} rows were added.")
    kept = np.asarray(added)[:step]
    others = np.delete(np.arange(len(y)), kept)
    model = KNNClassifier(k=1).fit(points[kept], y[kept])
    wrong = others[(model.predict(points) != y)[others]]
    ax = decision_surface(model, points[kept], y[kept], ax, box=box, resolution=220, classes=y)
    ax.plot(*points[others].T, ".", ms=3, color=style.GRAY, label="not kept")
    ax.plot(*points[wrong].T, "x", ms=5, color=style.color(4), label="misclassified")
    ax.plot(*points[kept[-1]], "o", ms=14, mfc="none", mec="black", label="just added", zorder=4)
    style.label_axes(ax, X, names)
    ax.set_title(f"step {step} of {len(added)}: add row {kept[-1]}, {len(wrong)} misclassified")
    style.legend_beside(ax)
    return ax
