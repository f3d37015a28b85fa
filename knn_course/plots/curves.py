"""Figures of fits and errors."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import voting
from .._support import checks
from .._support.types import Column, Floats, Table
from ..validation import ConfusionMatrix, ErrorCurve
from . import style
from .style import Names


def lines(
    x: Column,
    series: Mapping[str, Column],
    ax: Axes | None = None,
    names: Names = None,
    log: str = "",
) -> Axes:
    """Named series against x. `log` lists the axes, "x", "y" or "xy", that are logarithmic."""
    ax, x = style.axes(ax), np.asarray(x)
    for i, (name, values) in enumerate(series.items()):
        look: dict[str, Any] = {"color": style.color(i), "linestyle": style.DASHES[i % 4]}
        dot = style.marker(i) if len(x) <= 30 else ""
        ax.plot(x, values, label=style.plain(name), marker=dot, markersize=4.5, **look)
    ax.set(xscale="log" if "x" in log else "linear", yscale="log" if "y" in log else "linear")
    if "x" in log and x.max() <= 1000 * x.min():
        style.plain_log_ticks(ax)
    elif "x" not in log and x.dtype.kind in "iu":
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.label_axes(ax, None, names, default=("x", "y"))
    ax.grid(alpha=0.25)
    style.legend(ax)
    return ax


def error_curve(
    curve: ErrorCurve, ax: Axes | None = None, held_out: str = "validation", bars: bool = False
) -> Axes:
    """Training and held-out error against k, with the best k marked.

    With `bars`, a bar reaches one standard error above and below each held-out error.
    """
    order = np.argsort(curve.ks)
    series = {"training": curve.train[order], held_out: curve.validation[order]}
    log = "x" if curve.ks.max() > 30 * curve.ks.min() else ""
    ax = lines(curve.ks[order], series, ax, ("number of neighbors k", curve.measure), log)
    best = f"highest in {held_out}" if curve.higher_is_better else f"least {held_out} error"
    ax.axvline(curve.best_k, color=style.GRAY, linestyle=":", label=f"{best}: k = {curve.best_k}")
    if bars:
        low, high = curve.validation - curve.standard_error, curve.validation + curve.standard_error
        ax.vlines(curve.ks, low, high, color=style.color(1), lw=1.2, label="± 1 standard error")
    style.legend(ax, loc="lower right" if bars else "best")  # "best" would overlook the bars
    return ax


def line_points(X: Table) -> Floats:
    """X as a checked table with exactly one feature."""
    points = checks.numbers(X)
    if points.shape[1] != 1:
        raise ValueError(f"This needs 1 feature, but X has {points.shape[1]}. Pick one: X[:, [0]].")
    return points


def regression_curve(
    model: Any,
    X: Table,
    y: Column,
    ax: Axes | None = None,
    names: Names = None,
    truth: Callable[[Floats], Floats] | None = None,
) -> Axes:
    """A model's predictions along a single feature, over the examples and any true function.

    A fitted model is drawn as it is. Of an unfitted one, a copy is fitted to X and y.
    """
    points = line_points(X)
    y = checks.quantities(y, len(points))
    margin = 0.03 * (np.ptp(points) or 1)
    grid = np.linspace(points.min() - margin, points.max() + margin, 2000)
    predicted = style.fitted(model, points, y).predict(grid[:, None])
    ax = style.axes(ax)
    ax.scatter(points[:, 0], y, s=14, color=style.GRAY, label="examples", zorder=3)
    if truth is not None:
        ax.plot(grid, truth(grid), "--", color=style.color(1), label="truth")
    ax.plot(grid, predicted, color=style.color(0), label="prediction")
    style.label_axes(ax, X, names, default=("x", "y"))
    style.legend(ax)
    return ax


def mark_query(
    ax: Axes, x: Floats, y: Floats, weights: Floats, query: float, answer: float
) -> None:
    """Add one prediction to a regression curve, with each example's weight as a disk's area."""
    look: dict[str, Any] = {"color": style.color(1), "alpha": 0.55, "linewidths": 0}
    ax.scatter(x, y, 200 * weights / weights.max(), label="weight (area)", **look)
    ax.plot(query, answer, "k*", markersize=13, label="at the query", zorder=5)


def losses(values: Column, axes: Any = None) -> list[Axes]:
    """The total 0-1, squared and absolute loss of each constant guess, and where it is least."""
    values = checks.quantities(values)
    guesses = np.union1d(np.linspace(values.min() - 1, values.max() + 1, 400), values)
    misses = np.abs(guesses[:, None] - values)
    kinds = [
        ("0-1 loss", misses > 0, "mode", voting.mode(values)),
        ("squared error", misses**2, "mean", voting.mean(values)),
        ("absolute error", misses, "median", voting.median(values)),
    ]
    axes = style.several(axes, 3, size=(3.7, 3))
    for ax, (loss, each, name, best) in zip(axes, kinds):
        lines(guesses, {loss: each.sum(axis=1)}, ax, ("guess", f"total {loss}"))
        ax.plot(best, np.interp(best, guesses, each.sum(axis=1)), "o", color=style.color(4))
        ax.lines[-1].set_label(f"{name} = {best:g}")
        style.legend(ax)
    return list(axes)


def confusion(matrix: ConfusionMatrix, ax: Axes | None = None) -> Axes:
    """A confusion matrix as a grid of counts, darker where there are more."""
    ax, counts = style.axes(ax), matrix.counts
    ax.imshow(counts, cmap="Blues", vmin=0)
    if len(counts) <= 30:  # beyond that, names and counts would overlap
        labels = [style.plain(label) for label in matrix.classes]
        slanted: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        ax.set_xticks(range(len(labels)), labels, **(slanted if len("".join(labels)) > 30 else {}))
        ax.set_yticks(range(len(labels)), labels)
        for i, j in np.argwhere(counts).tolist():
            ink = "white" if counts[i, j] > counts.max() / 2 else "black"
            size = min(10, 110 / len(counts))
            ax.text(j, i, counts[i, j], color=ink, ha="center", va="center", fontsize=size)
    ax.set(xlabel="predicted class", ylabel="true class")
    return ax
