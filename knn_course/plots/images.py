"""Figures of examples that are pictures, each stored as one flat row of pixels."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Column, Table
from . import style


def image_row(images: Table, titles: Column, axes: Sequence[Axes] | None = None) -> list[Axes]:
    """Square pictures side by side, each under its title. A larger value is darker.

    Each row of `images` is one picture, line after line: 64 pixels make 8 by 8, and 784 make
    28 by 28. All the pictures share one scale of grays, so that they can be compared.
    """
    pixels = checks.numbers(images, "images")
    count, width = pixels.shape
    side = math.isqrt(width)
    if side * side != width:
        raise ValueError(f"A row of {width} pixels is no square picture, as 64 or 784 would be.")
    if len(titles) != count:
        raise ValueError(f"Give one title for each of the {count} images; got {len(titles)}.")

    axes = style.several(axes, count, columns=10, size=(1.4, 1.9))
    for ax, row, title in zip(axes, pixels, titles):
        ax.imshow(row.reshape(side, side), cmap="gray_r", vmin=pixels.min(), vmax=pixels.max())
        lines = [style.plain(line) for line in str(title).splitlines()]
        ax.set_title("\n".join(lines), fontsize="medium")
        ax.set(xticks=[], yticks=[])
    return axes


def image_neighbors(
    query: Any, images: Table, labels: Column, distances: Column, axes: Sequence[Axes] | None = None
) -> list[Axes]:
    """A query picture in a colored frame, and then its neighbors with their labels and distances.

    The neighbors are drawn as given, so they may come from any search, under any distance.
    """
    query = checks.numbers(checks.one_example(query), "query")
    images = checks.numbers(images, "images")
    if query.shape[1] != images.shape[1]:
        raise ValueError(f"The query has {query.shape[1]} pixels, the images {images.shape[1]}.")
    if not len(images) == len(labels) == len(distances):
        raise ValueError(f"Give one label and one distance for each of the {len(images)} images.")

    titles = ["query"]
    for label, distance in zip(labels, distances):
        shown = f"{distance:,.0f}" if distance >= 100 else f"{distance:#.3g}"
        titles.append(f"label: {label}\ndistance: {shown}")
    axes = image_row(np.vstack([query, images]), titles, axes)
    for edge in axes[0].spines.values():
        edge.set(color=style.color(1), linewidth=3)
    return axes
