"""Figures of estimated densities (chapter: section 3.6)."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from .. import voronoi
from .._support import checks
from .._support.types import Box, Column, Floats, Table
from ..density import DensityClassifier, KernelDensity, LikelihoodCurve
from ..density.estimators import Density
from . import style
from .curves import line_points, lines
from .points import set_aspect
from .style import Names

Span = tuple[float, float] | None
MAX_BUMPS = 100  # more could not be told apart


def density_curve(
    model: Density, X: Table, ax: Axes | None = None, names: Names = None, span: Span = None
) -> Axes:
    """A density along a single feature, over a tick for each example. Infinite values are gaps.

    A fitted model is drawn as it is. Of an unfitted one, a copy is fitted to X.
    """
    x, grid = _line(X, span)
    heights = style.fitted(model, x[:, None], None).density(grid[:, None])
    ax = style.axes(ax)
    ax.plot(grid, heights, color=style.color(0), label="estimate")
    ax.fill_between(grid, heights, color=style.tint(0), linewidth=0)
    ax.plot(x, 0 * x, "|", color=style.GRAY, markersize=9, label="examples")
    style.label_axes(ax, X, names, default=("x", "density"))
    style.legend(ax)
    return ax


def density_panels(
    models: Mapping[str, Density], X: Table, axes: Sequence[Axes] | None = None, names: Names = None
) -> list[Axes]:
    """One density curve for each named model, side by side on the same scale."""
    axes = style.several(axes, len(models), size=(3.9, 3))
    for ax, (title, model) in zip(axes, models.items()):
        density_curve(model, X, ax, names).set_title(style.plain(title))
    top = max(ax.get_ylim()[1] for ax in axes)
    for ax in axes:
        ax.set_ylim(-0.04 * top, top)
    style.shared_legend(axes)
    return axes


def kernel_bumps(X: Table, bandwidth: float, ax: Axes | None = None, names: Names = None) -> Axes:
    """A kernel density of up to 100 examples, and the bumps of area 1/m that add up to it."""
    (x, _), reach = _line(X), 3.5 * checks.positive(bandwidth, "bandwidth")
    if len(x) > MAX_BUMPS:
        raise ValueError(f"X has {len(x)} rows; draw the bumps of at most {MAX_BUMPS}.")
    span = x.min() - reach, x.max() + reach
    ax, (_, grid) = density_curve(KernelDensity(bandwidth), X, ax, names, span), _line(X, span)
    for i, center in enumerate(x):
        bump = KernelDensity(bandwidth).fit([[center]]).density(grid[:, None]) / len(x)
        ax.plot(grid, bump, "--", color=style.color(4), lw=1, label="_" if i else "one bump each")
    style.legend(ax)
    return ax


def density_map(
    model: Density, X: Table, ax: Axes | None = None, names: Names = None, box: Box | None = None
) -> Axes:
    """A density over two features as filled contours, under the examples."""
    points = voronoi.plane_points(X)
    box = voronoi.checked_box(box, points)
    x1, x2 = np.meshgrid(np.linspace(*box[:2], 150), np.linspace(*box[2:], 150))
    heights = style.fitted(model, points, None).density(np.column_stack([x1.ravel(), x2.ravel()]))
    ax = style.axes(ax)
    contours = ax.contourf(x1, x2, heights.reshape(x1.shape), levels=10, cmap="Blues")
    ax.figure.colorbar(contours, ax=ax, label="density")
    ax.scatter(points[:, 0], points[:, 1], s=5, color=style.color(4), label="examples")
    style.label_axes(ax, X, names)
    set_aspect(ax, points)
    style.legend(ax)
    return ax


def likelihood_curve(
    curve: LikelihoodCurve, ax: Axes | None = None, name: str = "bandwidth"
) -> Axes:
    """Training and held-out log density against the bandwidth, with the best one marked."""
    order = np.argsort(curve.bandwidths)
    series = {"training": curve.train[order], "validation": curve.validation[order]}
    ax = lines(curve.bandwidths[order], series, ax, (name, "mean log density"), log="x")
    best = f"likeliest: {curve.best_bandwidth:.3g}"
    ax.axvline(curve.best_bandwidth, color=style.GRAY, linestyle=":", label=best)
    style.legend(ax)
    return ax


def bayes_rule_panels(
    model: DensityClassifier,
    X: Table,
    y: Column,
    axes: Sequence[Axes] | None = None,
    name: str = "x",
) -> list[Axes]:
    """Along a single feature: each class's density times its prior, then its share of their sum."""
    x, grid = _line(X)
    model, y = style.fitted(model, x[:, None], y), checks.labels(y, len(x))
    figures = {
        "P(class) × p(x | class)": model.priors_ * model.class_densities(grid[:, None]),
        "P(class | x)": model.predict_proba(grid[:, None]),
    }
    axes = style.several(axes, 2, size=(5.2, 3.4))
    for ax, (quantity, table) in zip(axes, figures.items()):
        lines(grid, dict(zip(model.classes_, table.T)), ax, (name, quantity))
    row_height = 0.05 * axes[0].get_ylim()[1]
    for i, label in enumerate(model.classes_):  # a row of ticks each, so that none hides another
        own = x[y == label]
        level = np.full(len(own), -(i + 1) * row_height)
        axes[0].plot(own, level, "|", color=style.color(i), markersize=7)
    style.shared_legend(axes)
    return axes


def _line(X: Table, span: Span = None) -> tuple[Floats, Floats]:
    """The single feature of X, and a fine grid over the span, or a little beyond the examples."""
    points = line_points(X)
    x, margin = points[:, 0], 0.15 * (np.ptp(points) or 1)
    low, high = (x.min() - margin, x.max() + margin) if span is None else span
    return x, np.linspace(low, high, 1500)
