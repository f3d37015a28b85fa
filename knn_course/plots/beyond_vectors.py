"""Figures for examples that are not points: tables of edits, word counts, and distances."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import edit_distance
from .._support import checks
from .._support.types import Column, Table
from ..distances import MetricLike, pairwise, resolve
from ..documents import words
from . import style

MOST_LETTERS = 20  # beyond this, letters and numbers would overlap
MOST_EXAMPLES = 2000


def edit_table(a: str, b: str, ax: Axes | None = None) -> Axes:
    """The table of edit distances between the starts of a and b, and a cheapest path through it."""
    D, alignment = edit_distance.table(a, b), edit_distance.align(a, b)
    ax = style.axes(ax)
    image = ax.imshow(D, cmap="Blues", vmin=0, vmax=max(1, 1.8 * D.max()))
    rows, columns = np.array(alignment.path).T
    (path,) = ax.plot(columns, rows, color=style.color(1), linewidth=3, label="a cheapest path")
    if max(len(a), len(b)) <= MOST_LETTERS:
        path.set(marker="o", markersize=min(18, 170 / max(D.shape)))
        ax.set_xticks(range(len(b) + 1), ["", *map(style.plain, b)])
        ax.set_yticks(range(len(a) + 1), ["", *map(style.plain, a)])
        for (i, j), value in np.ndenumerate(D):
            ax.text(
                j, i, str(value), ha="center", va="center", fontsize=min(10, 130 / max(D.shape))
            )
    else:
        ax.figure.colorbar(image, ax=ax, label="edits", ticks=MaxNLocator(integer=True))
    ax.set(
        xlabel="second string (a step right inserts)", ylabel="first string (a step down deletes)"
    )
    ax.xaxis.tick_top()  # as in a table written by hand
    ax.xaxis.set_label_position("top")
    ax.set_title(f"edit distance {alignment.distance}")
    style.legend(ax, loc="upper center", bbox_to_anchor=(0.5, 0), frameon=False, markerscale=0.5)
    return ax


def word_arrows(documents: Sequence[str], across: str, up: str, ax: Axes | None = None) -> Axes:
    """Each document as an arrow from the origin to its counts of two words, given in lower case."""
    ax = style.axes(ax, size=(8.5, 3.4))
    for i, document in enumerate(documents):
        tip = (words(document).count(across), words(document).count(up))
        arrow = {"arrowstyle": "->", "color": style.color(i), "linewidth": 2, "shrinkB": 5}
        ax.annotate("", tip, (0, 0), arrowprops=arrow, zorder=-i)
        ax.plot(*tip, style.marker(i), color=style.color(i), label=style.plain(document))
    ax.update_datalim([(0, 0)])
    ax.autoscale_view()
    ax.set_aspect("equal")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    style.label_axes(ax, None, [f'count of "{across}"', f'count of "{up}"'])
    style.legend_beside(ax)
    return ax


def distance_matrix(
    X: Table, y: Column, metric: MetricLike = "euclidean", ax: Axes | None = None
) -> Axes:
    """The distance between every two examples, grouped by class, darker where nearer.

    Each example's distance to itself is left blank, so that the colors span the others.
    """
    rows = resolve(metric).read(X)
    y = checks.labels(y, len(rows))
    if not 2 <= len(rows) <= MOST_EXAMPLES:
        raise ValueError(f"This figure shows 2 to {MOST_EXAMPLES} examples; got {len(rows)}.")
    D = pairwise(rows[np.argsort(y, kind="stable")], metric=metric)
    ax = style.axes(ax)
    image = ax.imshow(np.ma.masked_array(D, np.eye(len(D), dtype=bool)), cmap="Blues_r")
    ax.figure.colorbar(image, ax=ax, label="distance", shrink=0.8)
    classes, counts = np.unique(y, return_counts=True)
    edges, labels = np.cumsum(counts) - 0.5, [style.plain(label) for label in classes]
    ax.set_xticks(edges - counts / 2, labels)
    ax.set_yticks(edges - counts / 2, labels, rotation=90, va="center")
    ax.tick_params(length=0, labelsize="small")
    for edge in edges[:-1]:
        ax.axhline(edge, color=style.color(1), linewidth=1)
        ax.axvline(edge, color=style.color(1), linewidth=1)
    ax.set(xlabel="example, by class", ylabel="example, by class")
    return ax
