"""Figures that show what a chance is: a share of a square, or a share of many examples."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .._support import checks
from .._support.types import Seed
from ..bayes_error import Mixture
from . import style
from .bayes import feature_line
from .curves import lines


def chance_square(chances: Mapping[str, float], ax: Axes | None = None) -> Axes:
    """A square of area 1, cut across by a query's class and upward by its neighbor's class.

    Each rectangle's area is the chance of that pair. Where the classes differ, 1-NN is wrong.
    """
    sides = checks.quantities(list(chances.values()))
    if (sides <= 0).any() or not np.isclose(sides.sum(), 1):
        raise ValueError(f"The chances must be above 0 and add up to 1; got {sides.tolist()}.")
    ax = style.axes(ax, size=(4.8, 4.6))
    starts = np.cumsum(sides) - sides
    for i, (left, width) in enumerate(zip(starts, sides)):
        for j, (bottom, height) in enumerate(zip(starts, sides)):
            verdict, fill = ("right", style.tint(0)) if i == j else ("wrong", style.tint(1))
            ax.add_patch(Rectangle((left, bottom), width, height, fc=fill, ec="black"))
            text = f"{verdict}\n{width * height:.2f}"
            ax.text(left + width / 2, bottom + height / 2, text, ha="center", va="center")
    labels = [f"{style.plain(name)}\n{chance:g}" for name, chance in chances.items()]
    ax.set_xticks(starts + sides / 2, labels)
    ax.set_yticks(starts + sides / 2, labels)
    ax.set(xlabel="class of the query", ylabel="class of its neighbor")
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    return ax


def counts_and_chances(
    mixture: Mixture,
    m: int = 5000,
    width: float = 0.25,
    axes: Sequence[Axes] | None = None,
    seed: Seed = 0,
) -> list[Axes]:
    """Each class's examples, counted in strips of this width; and its chance at each x."""
    x = feature_line(mixture)
    edges = np.arange(x[0], x[-1], checks.positive(width, "width"))
    X, y = mixture.sample(m, seed)
    names = [f"class {c}" for c in mixture.classes_]
    left, right = style.several(axes, 2, size=(5.4, 3.6))

    expected = m * width * mixture.joint(x[:, None])
    lines(x, dict(zip(names, expected.T)), left, ("x", f"examples in a strip {width:g} wide"))
    for i, c in enumerate(mixture.classes_):
        counts, _ = np.histogram(X[y == c, 0], edges)
        left.stairs(counts, edges, fill=True, color=style.color(i), alpha=0.3)
    left.set_title(f"{m:,} examples (bars), and what to expect (curves)")

    chances = mixture.predict_proba(x[:, None])
    lines(x, dict(zip(names, chances.T)), right, ("x", "P(class | x)"))
    right.set_title("each class's share of the examples at x")
    return [left, right]
