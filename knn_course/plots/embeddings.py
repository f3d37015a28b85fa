"""Figures of embeddings: their directions, and the cosines between them."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column, Table
from ..distances import pairwise
from ..voronoi import plane_points
from . import style
from .style import Names

MOST_TEXTS = 20  # beyond this, the numbers would overlap


def labeled_arrows(
    vectors: Mapping[str, Column], ax: Axes | None = None, names: Names = None
) -> Axes:
    """Named vectors of two numbers, as arrows from the origin."""
    tips = plane_points(list(vectors.values()))
    ax = style.axes(ax, size=(4.8, 4.6))
    for name, tip in zip(vectors, tips):
        arrow = {"arrowstyle": "->", "color": style.color(0), "linewidth": 2, "shrinkB": 0}
        ax.annotate("", tip, (0, 0), arrowprops=arrow)
        ax.annotate(style.plain(name), tip, (4, 4), textcoords="offset points")
    ax.update_datalim([(0, 0), *(1.2 * tips)])
    ax.autoscale_view()
    ax.set_aspect("equal")
    ax.grid(alpha=0.25)
    style.label_axes(ax, None, names)
    return ax


def cosine_grid(X: Table, texts: Sequence[str], ax: Axes | None = None) -> Axes:
    """The cosine between every two rows of X, which stand for these texts."""
    rows = checks.numbers(X)
    if not len(rows) == len(texts) <= MOST_TEXTS:
        raise ValueError(
            f"Give up to {MOST_TEXTS} rows, and a text for each; got {len(rows)} and {len(texts)}."
        )
    cosines = 1 - pairwise(rows, metric="cosine")
    ax = style.axes(ax, size=(8, 4))
    ax.imshow(cosines, cmap="Blues", vmin=0, vmax=1)
    for (i, j), cosine in np.ndenumerate(cosines):
        ink = "white" if cosine > 0.6 else "black"
        ax.text(j, i, f"{cosine:z.2f}", color=ink, ha="center", va="center", size="small")
    places = np.arange(len(rows))
    short = [style.plain(textwrap.shorten(text, 55, placeholder=" ...")) for text in texts]
    ax.set_yticks(places, [f"{text}  ({i + 1})" for i, text in enumerate(short)])
    ax.set_xticks(places, [f"({i + 1})" for i in places])
    ax.set(xlabel="the same texts", title="cosine between two texts")
    return ax


def cosine_histograms(cosines: Mapping[str, Column], ax: Axes | None = None) -> Axes:
    """How each named set of cosines is spread. Each set's bars add up to 1."""
    ax = style.axes(ax, size=(7, 3.6))
    edges = np.linspace(-1, 1, 81)
    for i, (name, values) in enumerate(cosines.items()):
        values = checks.quantities(values).clip(-1, 1)
        shares = np.histogram(values, edges)[0] / len(values)
        look: dict[str, Any] = {"alpha": 0.6, "color": style.color(i), "hatch": "//" * (i % 2)}
        ax.stairs(shares, edges, fill=True, label=style.plain(name), **look)
    ax.set(xlabel="cosine", ylabel="share of the pairs", xlim=(-1, 1))
    style.legend(ax, loc="upper left")
    return ax
