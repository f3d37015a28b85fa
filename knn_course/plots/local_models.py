"""Figures of local models on one feature: the fit at a query, and the bumps of a network."""

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column, Table
from ..local_regression import LocalRegression
from ..rbf import RBFNetwork
from . import style
from .curves import mark_query, regression_curve
from .style import Names


def local_fit(
    model: LocalRegression,
    X: Table,
    y: Column,
    query: float,
    ax: Axes | None = None,
    names: Names = None,
) -> Axes:
    """The whole curve, and for one query the examples' weights and the polynomial that they give.

    A fitted model is drawn as it is. Of an unfitted one, a copy is fitted to X and y.
    """
    model = style.fitted(model, X, y)
    polynomial = model.fit_at(query)
    ax = regression_curve(model, X, y, ax, names)
    x, q = model.X_[:, 0], checks.numbers(checks.one_example(query)).item()
    w = polynomial.weights / polynomial.weights.max()
    heard = w > 0.01
    mark_query(ax, x[heard], model.y_[heard], w[heard], q, polynomial([[q]])[0])
    ax.set_ylim(ax.get_ylim())  # a parabola may leave the picture
    margin = 0.03 * (np.ptp(x) or 1)
    grid = np.linspace(min(q, x[heard].min()) - margin, max(q, x[heard].max()) + margin, 200)
    values = polynomial(grid[:, None])
    ax.plot(grid, values, "--", color=style.color(4), linewidth=2, label="local fit", zorder=4)
    style.legend(ax)
    return ax


def rbf_bumps(
    model: RBFNetwork, X: Table, y: Column, ax: Axes | None = None, names: Names = None
) -> Axes:
    """A network's curve, with the bumps that add up to it. They stand on the mean of y."""
    model = style.fitted(model, X, y)
    ax = regression_curve(model, X, y, ax, names)
    grid = np.asarray(ax.lines[-1].get_xdata())
    bumps = model.mean_ + model.heights_ * model.bumps(grid[:, None])
    ax.plot(grid, bumps, "--", color=style.color(1), linewidth=1, zorder=1)[0].set_label("bumps")
    level = np.full(len(model.centers_), model.mean_)
    ax.plot(model.centers_[:, 0], level, "|", color=style.color(4), markersize=14, label="centers")
    style.legend(ax)
    return ax
