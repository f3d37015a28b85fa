"""Figures of one model fitted many times: to the folds of one sample, or to fresh samples."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column, Table
from ..validation import Split
from . import style
from .curves import line_points


def fold_diagram(splits: Iterable[Split], ax: Axes | None = None) -> Axes:
    """A line of markers for each split, which shows the rows trained on and those held out."""
    splits = list(splits)
    if not splits or not all(isinstance(split, tuple) and len(split) == 2 for split in splits):
        raise ValueError("This needs a list of (train, test) pairs, as from validation.k_fold.")
    if ax is None:
        (ax,) = style.panels(1, size=(8, 1.1 + 0.35 * len(splits)))

    for part, (name, size) in enumerate([("trained on", 35), ("held out", 130)]):
        places = [(row, turn) for turn, split in enumerate(splits, 1) for row in split[part]]
        rows, turns = np.transpose(places)
        ax.scatter(rows, turns, size, style.color(part), marker=style.marker(part), label=name)
    ax.set(xlabel="row of the table", ylabel="round", ylim=(len(splits) + 0.6, 0.4))
    ax.set_yticks(range(1, len(splits) + 1))
    ax.locator_params(axis="x", integer=True, nbins=20)
    style.legend_beside(ax)
    return ax


def refit_fans(
    Q: Table,
    fits: Mapping[str, Table],
    truth: Column,
    shown: int = 20,
    axes: Sequence[Axes] | None = None,
) -> list[Axes]:
    """For each named table from `validation.refits`: its first fits, and the average of them all.

    Q has one feature, and `truth` holds the true value at each of its rows. The panels share one
    vertical scale, so that the widths of the fans can be compared.
    """
    x = line_points(Q)[:, 0]
    truth, shown = checks.quantities(truth, len(x)), checks.whole_number(shown, "shown")
    axes = style.several(axes, len(fits), size=(3.9, 3.6))
    for ax, (title, table) in zip(axes, fits.items()):
        curves = checks.numbers(table, "fits")
        fan = ax.plot(x, curves[:shown].T, color=style.color(5), linewidth=0.7, alpha=0.6)
        fan[0].set_label("one fit to one sample")
        ax.plot(x, curves.mean(axis=0), color="black", linewidth=2, label="average fit")
        ax.plot(x, truth, "--", color=style.color(4), linewidth=2, label="truth")
        ax.set(title=style.plain(title), xlabel="x", ylabel="y")

    limits = [ax.get_ylim() for ax in axes]
    for ax in axes:
        ax.set_ylim(np.min(limits), np.max(limits))
    style.shared_legend(axes)
    return axes
