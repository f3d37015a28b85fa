"""Figures of selected and weighted attributes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column
from ..feature_selection import Step
from . import style
from .curves import lines
from .style import Names


def selection_path(
    steps: Sequence[Step],
    ax: Axes | None = None,
    features: Names = None,
    test: Column = None,
    measure: str = "error rate",
) -> Axes:
    """The error at each step of a selection, beside any `test` errors for the same steps.

    Given the names of the `features`, each step is labeled with the one that it added or dropped.
    """
    sizes = [len(step.columns) for step in steps]
    series = {"cross-validation, as the selection saw it": [step.error for step in steps]}
    if test is not None:
        series["test rows, which it never saw"] = checks.quantities(test, len(steps)).tolist()
    ax = lines(sizes, series, ax, ("number of features in use", measure))
    if features is not None:
        labels = [f"{_change(step, features)} ({len(step.columns)})" for step in steps]
        ax.set_xticks(sizes, labels, rotation=40, ha="right", rotation_mode="anchor", size="small")
        ax.set_xlabel("feature added or dropped (number in use)")
    if sizes[0] > sizes[-1]:
        ax.invert_xaxis()  # the steps read from left to right
    ax.set_ylim(bottom=0)
    return ax


def _change(step: Step, features: Sequence[str]) -> str:
    if step.changed is None:
        return "all"
    name = str(features[step.changed])
    short = name if len(name) <= 20 else f"{name[:12]}…{name[-7:]}"
    return f"{'+' if step.changed in step.columns else '−'} {style.plain(short)}"


def weight_bars(weights: Column, features: Names = None, ax: Axes | None = None) -> Axes:
    """One bar for each attribute's weight, the largest on top."""
    weights = checks.quantities(weights)
    names = [f"column {j}" for j in range(len(weights))] if features is None else list(features)
    if len(names) != len(weights):
        raise ValueError(f"There are {len(names)} names for {len(weights)} weights.")
    ax = style.panels(1, size=(6, min(1 + 0.18 * len(names), 12)))[0] if ax is None else ax
    order, places = np.argsort(-weights, kind="stable"), np.arange(len(weights))
    ax.barh(places, weights[order], color=style.color(0))
    ax.set_yticks(places, [style.plain(names[j]) for j in order], size="small")
    ax.axvline(0, color=style.GRAY, linewidth=0.8)
    ax.set(xlabel="weight", ylabel="attribute", ylim=(len(weights) - 0.4, -0.6))
    return ax
