"""The windows in which the three density estimates count examples (chapter: section 3.6)."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from .._support.types import Floats, Table
from ..neighbors import TIE, nearest
from . import style
from .curves import line_points


def three_windows(
    X: Table,
    query: float,
    width: float,
    bandwidth: float,
    k: int,
    axes: Sequence[Axes] | None = None,
) -> list[Axes]:
    """How much each example of a single feature counts at the query, by each of the estimates.

    The heights of the examples add up to the count, and the shaded area is the window's volume.
    """
    points = line_points(X)
    x = points[:, 0]
    edge = query // checks.positive(width, "width") * width
    h = checks.positive(bandwidth, "bandwidth")
    radius = nearest(points, [[query]], k)[0][0, -1]
    windows: dict[str, Callable[[Floats], Floats]] = {
        f"histogram, width {width:g}": lambda at: 1.0 * ((edge <= at) & (at < edge + width)),
        f"kernel, h = {h:g}": lambda at: np.exp(-((at - query) ** 2) / (2 * h**2)),
        f"k-NN, k = {k}": lambda at: 1.0 * (np.abs(at - query) <= radius * (1 + TIE)),
    }
    reach = max(width, 3.5 * h, radius)
    grid = np.linspace(min(x.min(), query - reach) - h, max(x.max(), query + reach) + h, 2000)

    axes = style.several(axes, 3, size=(3.9, 2.8))
    for ax, (title, counts) in zip(axes, windows.items()):
        ax.plot(grid, counts(grid), color=style.color(0), label="window")
        ax.fill_between(grid, counts(grid), color=style.tint(0), linewidth=0)
        ax.plot(x, counts(x), "o", color=style.color(4), label="examples")
        ax.axvline(query, color=style.GRAY, linestyle=":", label="query")
        ax.set(title=title, xlabel="x", ylabel="an example counts as")
    style.shared_legend(axes)
    return axes
