"""What all figures share: colors, markers, labels and legends."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from .._support import checks, frames
from .._support.display import show
from .._support.estimator import clone
from .._support.types import Column, Table

# Okabe and Ito's colors, which stay distinct under color blindness. Markers differ as well.
COLORS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#F0E442", "#000000"]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "<", ">", "p", "h"]
DASHES = ["-", "--", "-.", ":"]
GRAY = "#555555"
Names = Sequence[str] | None


def color(i: int) -> str:
    """The color of the i-th class or line."""
    return COLORS[i % len(COLORS)]


def marker(i: int) -> str:
    """The marker of the i-th class or line."""
    return MARKERS[i % len(MARKERS)]


def tint(i: int) -> tuple[float, ...]:
    """A pale version of the i-th color, for a region behind points."""
    return tuple(0.72 + 0.28 * np.array(to_rgb(color(i))))


def plain(text: Any) -> str:
    """A user's label as literal text, where matplotlib would read $...$ as a formula."""
    return show(text).replace("$", r"\$")


def panels(count: int, columns: int = 3, size: tuple[float, float] = (3.9, 3.3)) -> list[Axes]:
    """A new figure with `count` Axes, each about `size` inches."""
    columns = min(checks.whole_number(count, "The number of panels"), columns)
    rows = -(-count // columns)
    figure = plt.figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
    return [figure.add_subplot(rows, columns, i + 1) for i in range(count)]


def axes(ax: Axes | None, size: tuple[float, float] = (6, 4.2)) -> Axes:
    """The Axes to draw on: those given, or those of a new figure of `size` inches."""
    return panels(1, size=size)[0] if ax is None else ax


def several(given: Sequence[Axes] | None, count: int, **layout: Any) -> list[Axes]:
    """The panels to draw on: those given, or a new figure's."""
    if given is None:
        return panels(count, **layout)
    if np.size(np.asarray(given, dtype=object)) != count:
        raise ValueError(f"This figure has {count} panels, so it needs {count} Axes.")
    return list(np.asarray(given, dtype=object).flat)


def label_axes(ax: Axes, X: Table, names: Names, default: Sequence[str] = ("x1", "x2")) -> None:
    """Label the two axes with the given names, or else a DataFrame's, or else the default."""
    own = frames.column_names(X) or []
    names = [*own, *default[len(own) :]] if names is None else list(names)
    if len(names) != 2:
        raise ValueError(f"names must hold one label for each of the 2 axes; got {names}.")
    ax.set(xlabel=plain(names[0]), ylabel=plain(names[1]))


def legend(ax: Axes, **options: Any) -> None:
    """A legend of all that has a label."""
    ax.legend(**{"fontsize": "small", "framealpha": 0.9, **options})


def legend_beside(ax: Axes) -> None:
    """The same to the right of the Axes, where its markers cannot pass for data."""
    legend(ax, loc="center left", bbox_to_anchor=(1, 0.5))


def plain_log_ticks(ax: Axes) -> None:
    """Mark a logarithmic x axis 1, 2, 5, 10, ..., which reads better than powers of ten."""
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    ax.xaxis.set_minor_formatter(NullFormatter())


def shared_legend(row: Sequence[Axes]) -> None:
    """One legend below a figure, in place of one in each panel."""
    entries: dict[str, Any] = {}
    for ax in row:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles))
        if (own := ax.get_legend()) is not None:
            own.remove()
    figure = row[0].figure.figure
    place: Any = "outside lower center" if figure.get_constrained_layout() else "lower center"
    figure.legend(entries.values(), entries, loc=place, ncols=min(len(entries), 7), frameon=False)


def fitted(model: Any, X: Table, y: Column) -> Any:
    """The model itself if it is fitted already, and otherwise a copy fitted to X and y."""
    copy = clone(model)
    if hasattr(model, "__sklearn_is_fitted__"):
        ready = model.__sklearn_is_fitted__()
    else:
        ready = any(name.endswith("_") for name in vars(model))
    return model if ready else copy.fit(X, y)
