"""Figures of shares of the vote, and of the decisions that a threshold makes of them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import voronoi
from .._support import checks, labels
from .._support.types import Column, Table
from ..validation import Calibration, RocCurve
from . import style
from .style import Names

SQUARE = (4.8, 4.6)
SIDE = (-0.03, 1.03)
FEW_POINTS = 40  # more markers would hide their line


def rare_class(
    X: Table, y: Column, positive: Any = 1, ax: Axes | None = None, names: Names = None
) -> Axes:
    """Examples with two features: the positive ones on top, so that the many cannot hide them."""
    points = voronoi.plane_points(X)
    y = checks.labels(y, len(points))
    labels.require_class(positive, y)
    is_positive = y == positive
    ax, name = style.axes(ax, size=(5.6, 5)), style.plain(positive)
    ax.plot(*points[is_positive].T, "o", ms=4, color=style.color(0), label=name, zorder=3)
    ax.plot(*points[~is_positive].T, "s", ms=2, color=style.color(1), label=_others(y, positive))
    ax.set_aspect("equal")
    style.label_axes(ax, X, names)
    style.legend(ax, loc="upper left")
    return ax


def shares_by_class(y: Column, shares: Column, positive: Any = 1, ax: Axes | None = None) -> Axes:
    """How the positive rows, and the others, spread over the shares, to the nearest 0.05."""
    is_positive, shares = labels.scored(y, shares, positive)
    ax, name = style.axes(ax, size=(7, 3.6)), style.plain(positive)
    sides = [(name, is_positive, -1, "///"), (_others(y, positive), ~is_positive, 1, "")]
    for i, (label, rows, side, hatch) in enumerate(sides):
        places, counts = np.unique(np.round(shares[rows] * 20) / 20, return_counts=True)
        look: dict[str, Any] = {"color": style.color(i), "hatch": hatch, "edgecolor": "white"}
        legend = f"{label} ({rows.sum():,} rows)"
        ax.bar(places + 0.01 * side, counts / rows.sum(), 0.02, label=legend, **look)
    ax.set(xlabel=f"share of the vote for {name}", ylabel="share of the class's rows", xlim=SIDE)
    style.legend(ax)
    return ax


def roc(curves: Mapping[str, RocCurve], ax: Axes | None = None) -> Axes:
    """Named ROC curves, with a marker at each threshold, beside the line of a blind guess."""
    ax = style.axes(ax, size=SQUARE)
    for i, (name, curve) in enumerate(curves.items()):
        label = f"{style.plain(name)}: area {curve.area:.2f}"
        ax.plot(curve.false_alarm_rate, curve.recall, label=label, **_look(i, len(curve.hits)))
    ax.plot([0, 1], [0, 1], ":", color=style.GRAY, label="guessing: area 0.50")
    return _unit_square(ax, "false alarm rate", "recall", "lower right")


def precision_against_recall(curves: Mapping[str, RocCurve], ax: Axes | None = None) -> Axes:
    """The precision and the recall at each threshold of the named curves.

    Steps join them. A slanted line would promise more precision than lies between two thresholds.
    """
    ax = style.axes(ax, size=SQUARE)
    for i, (name, curve) in enumerate(curves.items()):
        look = _look(i, len(curve.hits))
        ax.step(curve.recall, curve.precision, where="pre", label=style.plain(name), **look)
    return _unit_square(ax, "recall", "precision", "upper right")


def reliability(tables: Mapping[str, Calibration], ax: Axes | None = None) -> Axes:
    """For named results of `validation.calibration`: what the shares promise, and what is so."""
    ax = style.axes(ax, size=SQUARE)
    ax.plot([0, 1], [0, 1], ":", color=style.GRAY, label="honest chances")
    for i, (name, table) in enumerate(tables.items()):
        observed, low, high = np.transpose(table.observed)
        ax.plot(table.promised, observed, label=style.plain(name), **_look(i, len(observed)))
        ax.vlines(table.promised, low, high, color=style.color(i), lw=1, alpha=0.6)
    return _unit_square(ax, "share of the vote", "share that are really positive", "upper left")


def _others(y: Column, positive: Any) -> str:
    """A name for the rows that are not positive."""
    others = [label for label in np.unique(checks.labels(y)) if label != positive]
    return style.plain(others[0]) if len(others) == 1 else f"not {style.plain(positive)}"


def _look(i: int, points: int) -> dict[str, Any]:
    marker = style.marker(i) if points <= FEW_POINTS else ""
    return {"color": style.color(i), "ls": style.DASHES[i % 3], "marker": marker, "ms": 4.5}


def _unit_square(ax: Axes, x_name: str, y_name: str, corner: str) -> Axes:
    ax.set(xlabel=x_name, ylabel=y_name, xlim=SIDE, ylim=SIDE, aspect="equal")
    ax.grid(alpha=0.25)
    style.legend(ax, loc=corner)
    return ax
