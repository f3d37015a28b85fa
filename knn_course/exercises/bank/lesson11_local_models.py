"""Exercises for lesson 11: local models."""

from typing import Any

import numpy as np

from ... import datasets, validation
from ..._support.types import Floats, Ints
from ...local_regression import LocalRegression
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, prose, table, write_function
from ._draws import UNITS, seed


def some_distances(rng: Rng, size: int) -> Case:
    if size < 4:
        return rng.permutation(2 * size + 6)[: size + 4] * 1.0, float(rng.choice([0.5, 0.75]))
    distances = rng.permutation([1.0, *rng.integers(2, 20, size + 3)])  # some are equal
    span = int(rng.integers(3, 9)) / 8  # eighths, so that span × m is exact
    return np.round(distances * UNITS[size - 1], 2), span


def falling(d: Floats, r: float, outer: int = 3) -> Floats:
    return np.where(d < r, (1 - (d / r) ** 3) ** outer, 0)


def reach(d: Floats, span: float, shift: int = 0) -> float:
    return np.sort(d)[int(span * len(d)) - 1 + shift]


@write_function(
    r"""
    Write the tricube weights for the distances `d` from a query to all $m$ examples. Let $k$ be
    `span` $\times\, m$, rounded down, and $r$ the $k$-th smallest distance. A weight is
    $(1 - (d/r)^3)^3$ if $d < r$, and otherwise 0. Keep the order of `d`. You may assume $r > 0$.
    """,
    difficulty="easy",
    cases=some_distances,
    hints=[
        "The k-th smallest is `np.sort(d)[k - 1]`.",
        "`np.where(d < r, ..., 0)` cuts the weights off.",
    ],
    mistakes={
        "Beyond the distance r, the formula turns negative. Those weights must be 0.": (
            lambda d, span: (1 - (d / reach(d, span)) ** 3) ** 3
        ),
        minor("r is one example too far. The k-th smallest is at position `k - 1`."): (
            lambda d, span: falling(d, reach(d, span, shift=1))
        ),
        "The span is ignored: r is the largest distance.": lambda d, span: falling(d, d.max()),
        "The outer cube is missing.": lambda d, span: falling(d, reach(d, span), outer=1),
        "The weights are sorted. Each must stay in the place of its distance.": (
            lambda d, span: falling(np.sort(d), reach(d, span))
        ),
    },
    off_limits=["local_regression"],
    rare_mistakes={
        "r was taken from the distances as they come. Sort them first.": lambda d, span: falling(
            d, d[int(span * len(d)) - 1]
        ),
        "The span served as r. It is a share of the examples, not a distance.": falling,
        "The span is a share of the examples, not of the largest distance.": (
            lambda d, span: falling(d, span * d.max())
        ),
    },
)
def tricube_weights(d: Floats, span: float) -> Floats:
    """One weight for each distance, from 1 at the query down to 0 at the radius r."""
    r = np.sort(d)[int(span * len(d)) - 1]
    return np.where(d < r, (1 - (d / r) ** 3) ** 3, 0)


def on_the_crash(
    span: float, error: Any, degrees: tuple[int, int] = (0, 2), **options: int
) -> dict[str, float]:
    crash = datasets.load("mcycle")
    models = {
        "degree 0": LocalRegression(span=span, degree=degrees[0]),
        "degree 2": LocalRegression(span=span, degree=degrees[1]),
    }
    return {name: error(model, crash.X, crash.y, **options) for name, model in models.items()}


@experiment(
    """
    Cross-validate `LocalRegression` with a span of {{span}} on the motorcycle
    data, `"mcycle"`, using `validation.cross_error` with `folds=5` and `seed={{seed}}`. Report the
    mean squared error of a local constant, and of a local parabola.
    """,
    difficulty="medium",
    decimals=1,
    given=lambda rng: {"span": int(rng.integers(6, 11)) / 20, "seed": seed(rng)},
    hints=[
        "The first model is `LocalRegression(span=..., degree=0)`.",
        "For a regressor, `cross_error` is already the mean squared error.",
    ],
    mistakes={
        "These are training errors. Each reading must be predicted without its fold.": (
            lambda span: on_the_crash(span, lambda f, X, y: validation.error(f.fit(X, y), X, y))
        ),
        "The span was left at its default, 0.75.": (
            lambda seed: on_the_crash(0.75, validation.cross_error, folds=5, seed=seed)
        ),
    },
    rare_mistakes={
        "That is a local line. A parabola has degree 2.": lambda span, seed: on_the_crash(
            span, validation.cross_error, (0, 1), folds=5, seed=seed
        ),
        "The number of folds was left at its default.": lambda span, seed: on_the_crash(
            span, validation.cross_error, seed=seed
        ),
        "That is a local line, the default. A constant has degree 0.": (
            lambda span, seed: on_the_crash(
                span, validation.cross_error, (1, 2), folds=5, seed=seed
            )
        ),
    },
    reminder="`LocalRegression` is in `knn_course.local_regression`.",
)
def crash_by_degree(span: float, seed: int) -> dict[str, float]:
    """So wide an average fills in the valley and flattens the peak. A parabola can follow them."""
    crash = datasets.load("mcycle")
    errors = {}
    for degree in [0, 2]:
        model = LocalRegression(span=span, degree=degree)
        error = validation.cross_error(model, crash.X, crash.y, folds=5, seed=seed)
        errors[f"degree {degree}"] = error
    return errors


def three_weighted(rng: Rng) -> Given:
    q, gaps = int(rng.integers(1, 4)), np.sort(rng.choice(4, 3, replace=False))
    x, y = q + gaps, rng.integers(10, size=3)
    w = rng.choice([[5, 3, 2], [5, 4, 1], [6, 3, 1], [7, 2, 1]])
    return {"q": q, "x": x, "y": y, "w": w, "examples": table({"$x$": x, "$y$": y, "weight": w})}


def line_at(q: float, x: Ints, y: Ints, w: Any) -> dict[str, float]:
    x_bar, y_bar, xy, xx = np.average([x, y, x * y, x * x], axis=1, weights=w)
    slope = (xy - x_bar * y_bar) / (xx - x_bar**2)
    return {"slope": slope, "degree 1": y_bar + slope * (q - x_bar)}


@by_hand(
    """
    For the query $q$ = {{q}}, three examples have these weights. Find the prediction of degree 0,
    the slope of the line with the least weighted squared error, and that line's prediction. Round
    only at the end.

    {{examples}}
    """,
    difficulty="hard",
    given=three_weighted,
    hints=[
        "Turn the weights into shares. Then find the weighted means of x, y, xy and x².",
        "The line passes through the weighted means of x and y. Follow it from there to q.",
    ],
    mistakes={
        "The weighted sum was not divided by the sum of the weights.": lambda y, w: {
            "degree 0": w @ y
        },
        "That is the plain mean. Weigh each target.": lambda y: {"degree 0": y.mean()},
        "The line was fitted without the weights.": lambda q, x, y: line_at(q, x, y, None),
        "That is the line's value at x = 0. Read it off at the query.": lambda x, y, w: {
            "degree 1": line_at(0, x, y, w)["degree 1"]
        },
        "The line was followed away from the query. The step is q minus the mean of x.": (
            lambda q, x, y, w: {"degree 1": line_at(2 * (w @ x) / 10 - q, x, y, w)["degree 1"]}
        ),
    },
    rare_mistakes={
        "The weighted sum was divided by 3. Divide by the sum of the weights.": lambda y, w: {
            "degree 0": w @ y / 3
        },
        "That is the weighted mean again. Follow the line from the mean of x to q.": lambda y, w: {
            "degree 1": np.average(y, weights=w)
        },
        "The slope was multiplied by q. The step is q minus the mean of x.": lambda q, x, y, w: {
            "degree 1": np.average(y, weights=w) + q * line_at(q, x, y, w)["slope"]
        },
    },
)
def local_line(q: int, x: Ints, y: Ints, w: Ints) -> Worked:
    x_bar, y_bar, xy, xx = np.average([x, y, x * y, x * x], axis=1, weights=w)
    yield f"The shares are {prose(w / w.sum())}."
    yield table({"weighted mean of": ["x", "y", "xy", "x²"], "is": [x_bar, y_bar, xy, xx]})
    yield "Degree 0 predicts the weighted mean of y."
    line = line_at(q, x, y, w)
    top, bottom = f"{xy:g} - {x_bar:g} × {y_bar:g}", f"{xx:g} - {x_bar:g}²"
    yield f"The slope is ({top}) / ({bottom}) = {line['slope']:z.4f}."
    yield f"Degree 1 predicts {y_bar:g} + slope × ({q} - {x_bar:g})."
    return {"degree 0": y_bar} | line
