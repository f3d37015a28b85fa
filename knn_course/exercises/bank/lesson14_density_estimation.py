"""Exercises for lesson 14: density estimation."""

import math
from typing import Any

import numpy as np

from ... import datasets, density
from ..._support.types import Floats, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, prose, table, write_function
from ._draws import examples, to_each, untied


def five_on_a_line(rng: Rng) -> Given:
    x, q = np.sort(rng.choice(14, 5, replace=False)), int(rng.integers(2, 12))
    width, h = int(rng.integers(3, 6)), int(rng.integers(2, 4))
    clear = untied(np.abs(x - q)) and q % width > 0
    shown = table({"row": range(5), "$x$": x})
    return {"x": x, "q": q, "width": width, "h": h, "examples": shown} if clear else None


def estimates(x: Ints, q: int, width: int, h: int) -> dict[str, float]:
    return {
        "histogram": np.sum(x // width == q // width) / (5 * width),
        "kernel": np.sum(np.exp(-((x - q) ** 2) / (2 * h**2))) / (5 * h * np.sqrt(2 * np.pi)),
        "k-NN": 3 / (5 * 2 * np.sort(np.abs(x - q))[2]),
    }


@by_hand(
    """
    Five examples lie on a line. With a calculator, estimate the density at $q$ = {{q}} in three
    ways: by a histogram whose cells have the width {{width}}, with an edge at 0 (a cell holds its
    lower edge, and not its upper one); by a Gaussian kernel with $h$ = {{h}}; and by $k$-NN with
    $k = 3$.

    {{examples}}
    """,
    difficulty="easy",
    decimals=3,
    given=five_on_a_line,
    reminder="An example that lies right at $q$ counts like any other.",
    hints=[
        "Each is count / (m × volume).",
        "The kernel's volume is h √(2π). The k-NN window reaches r to each side of the query.",
    ],
    mistakes={
        "The counts were not divided by the number of examples.": lambda x, q, width, h: {
            name: 5 * p for name, p in estimates(x, q, width, h).items()
        },
        "That is the share of the examples in the cell. Divide by its width.": (
            lambda x, q, width: {"histogram": np.mean(x // width == q // width)}
        ),
        "The 2 is missing from the kernel's exponent, -d² / 2h².": lambda x, q, h: {
            "kernel": np.mean(np.exp(-((x - q) ** 2) / h**2)) / (h * np.sqrt(2 * np.pi))
        },
        "The k-NN window reaches to both sides, so its length is 2r.": lambda x, q, width, h: {
            "k-NN": 2 * estimates(x, q, width, h)["k-NN"]
        },
    },
    rare_mistakes={
        "The count in the cell was not divided by the number of examples.": lambda x, q, width, h: {
            "histogram": 5 * estimates(x, q, width, h)["histogram"]
        },
        "The kernel's volume lacks its √(2π).": lambda x, q, width, h: {
            "kernel": np.sqrt(2 * np.pi) * estimates(x, q, width, h)["kernel"]
        },
        "The kernel's volume lacks its h.": lambda x, q, width, h: {
            "kernel": h * estimates(x, q, width, h)["kernel"]
        },
        "The kernel's sum was not divided by the number of examples.": lambda x, q, width, h: {
            "kernel": 5 * estimates(x, q, width, h)["kernel"]
        },
        "The h in the kernel's exponent was not squared.": lambda x, q, h: {
            "kernel": np.mean(np.exp(-((x - q) ** 2) / (2 * h))) / (h * np.sqrt(2 * np.pi))
        },
        "The k-NN count was not divided by the number of examples.": lambda x, q, width, h: {
            "k-NN": 5 * estimates(x, q, width, h)["k-NN"]
        },
        "The cell was centered on the query. Its edges are fixed, with one at 0.": (
            lambda x, q, width: {
                "histogram": np.mean((q - width / 2 <= x) & (x < q + width / 2)) / width
            }
        ),
    },
)
def three_densities(x: Ints, q: int, width: int, h: int) -> Worked:
    d, edge = np.abs(x - q), q // width * width
    inside, soft, r = np.sum(x // width == q // width), np.exp(-(d**2) / (2 * h**2)), np.sort(d)[2]
    yield f"The cell from {edge} up to {edge + width} holds {inside}. Divide by 5 × {width}."
    yield f"The distances are {prose(d)}, so the kernel counts {prose(soft.round(3))}."
    yield f"Divide their sum, {soft.sum():.3f}, by 5 × {h} × 2.507."
    yield f"The third nearest is {r} away, so that window is {2 * r} long. Divide 3 by 5 × {2 * r}."
    return estimates(x, q, width, h)


def bandwidths(
    rows: slice, by: str = "validation", folds: int = 5, best: Any = np.argmax
) -> dict[str, Any]:
    waits = datasets.load("geyser").select("waiting").X[rows]
    curve = density.likelihood_by_bandwidth(waits, [1, 2, 3, 4, 6], folds)
    scores = getattr(curve, by)
    chosen = {"h": curve.bandwidths[best(scores)], "log density": scores[best(scores)]}
    return {"silverman": density.bandwidth_by_rule(waits)} | chosen


@experiment(
    """
    Take the waits of the `"geyser"` table, in the rows `[{{start}}:{{stop}}]` only. Report the
    bandwidth by Silverman's rule, as `density.bandwidth_by_rule` gives it. Then compare $h$ = 1,
    2, 3, 4 and 6 by `density.likelihood_by_bandwidth` with `folds=5`. Report the best $h$, and the
    mean log density of the held-out rows at that $h$.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {
        "start": (start := int(rng.integers(180))),
        "stop": start + int(rng.integers(70, 120)),
    },
    hints=[
        '`geyser.select("waiting").X` is a table with one column. Slice its rows.',
        "The curve has `.best_bandwidth`, and `.validation` holds the held-out log densities.",
    ],
    mistakes={
        "This chooses by the training rows, which always favor the narrowest bumps.": (
            lambda start, stop: bandwidths(slice(start, stop), by="train")
        ),
        "All 299 waits were used. Take only the given rows.": lambda: bandwidths(slice(None)),
    },
    rare_mistakes={
        "The number of folds was left at its default.": lambda start, stop: bandwidths(
            slice(start, stop), folds=10
        ),
        "One row too many was taken. A slice stops before its end.": lambda start, stop: bandwidths(
            slice(start, stop + 1)
        ),
        "That is the lowest log density. Unlike an error, it should be high.": (
            lambda start, stop: bandwidths(slice(start, stop), best=np.argmin)
        ),
    },
)
def geyser_bandwidth(start: int, stop: int) -> dict[str, Any]:
    """The rule takes the two humps for one wide one, so it tends to choose the wider kernel."""
    waits = datasets.load("geyser").select("waiting").X[start:stop]
    curve = density.likelihood_by_bandwidth(waits, [1, 2, 3, 4, 6], folds=5)
    return {
        "silverman": density.bandwidth_by_rule(waits),
        "h": curve.best_bandwidth,
        "log density": curve.validation.max(),
    }


def near_or_far(rng: Rng, size: int) -> Case:
    q = examples(rng, size, 1, high=6)[0] + 200 * (size % 4 == 0)
    h = rng.choice([0.5, 2, 3] if size < 4 else [0.3, 0.75, 1.5, 2.5])
    return examples(rng, size, size + 1, high=6), q, float(h)


def log_count(X: Floats, q: Floats, C: float) -> float:
    return float(np.logaddexp.reduce(-(to_each(X, q) ** 2) / C))


def log_divisor(m: int, h: float, n: int) -> float:
    return np.log(m) + n * np.log(h * np.sqrt(2 * np.pi))


@write_function(
    r"""
    Return the natural logarithm of the Gaussian kernel estimate at `q`, for $m$ rows of $n$
    features and the bandwidth `h`:

    $$p(q) = \frac{1}{m} \sum_i \frac{\exp(-d(q, x^{(i)})^2 / (2h^2))}{(h\sqrt{2\pi})^n}$$

    Some queries lie so far away that every term rounds to 0, and the answer must still be right.
    So, as in the lesson, divide all the terms by the largest, and make up for that afterward.
    """,
    difficulty="hard",
    cases=near_or_far,
    hints=[
        "Start from the exponents, `e = -d**2 / (2 * h**2)`, and never take `np.exp(e)` itself.",
        "The log of the sum is `e.max() + np.log(np.sum(np.exp(e - e.max())))`.",
    ],
    mistakes={
        minor("Far from the data all the terms round to 0. Take out the largest exponent first."): (
            lambda X, q, h: (
                np.log(np.exp(log_count(X, q, 2 * h**2))) - log_divisor(len(X), h, len(q))
            )
        ),
        minor("`math.log` got a sum that had rounded to 0. Take out the largest exponent first."): (
            lambda X, q, h: math.log(
                np.exp(log_count(X, q, 2 * h**2) - log_divisor(len(X), h, len(q)))
            )
        ),
        "The largest exponent was taken out, but not added back.": lambda X, q, h: (
            log_count(X, q, 2 * h**2)
            + to_each(X, q).min() ** 2 / (2 * h**2)
            - log_divisor(len(X), h, len(q))
        ),
        "The volume is that for one feature. Raise it to the power n.": (
            lambda X, q, h: log_count(X, q, 2 * h**2) - log_divisor(len(X), h, 1)
        ),
        "The sum was not divided by the number of rows.": (
            lambda X, q, h: log_count(X, q, 2 * h**2) - log_divisor(1, h, len(q))
        ),
        "The exponent was multiplied by h². `/ 2 * h**2` needs parentheses.": (
            lambda X, q, h: log_count(X, q, 2 / h**2) - log_divisor(len(X), h, len(q))
        ),
    },
    off_limits=["density", "bell_curve"],
    rare_mistakes={
        "That is the density. Return its logarithm.": lambda X, q, h: np.exp(
            log_kernel_density(X, q, h)
        ),
        "The 2 is missing from the exponent, -d² / 2h².": lambda X, q, h: (
            log_count(X, q, h**2) - log_divisor(len(X), h, len(q))
        ),
        "The h in the exponent was not squared.": lambda X, q, h: (
            log_count(X, q, 2 * h) - log_divisor(len(X), h, len(q))
        ),
        "The sum was not divided by the kernel's volume.": lambda X, q, h: (
            log_count(X, q, 2 * h**2) - log_divisor(len(X), h, 0)
        ),
    },
)
def log_kernel_density(X: Floats, q: Floats, h: float) -> float:
    """The logarithm of the kernel density estimate at q."""
    exponents = -np.sum((X - q) ** 2, axis=1) / (2 * h**2)
    top = exponents.max()
    return top + np.log(np.mean(np.exp(exponents - top))) - len(q) * np.log(h * np.sqrt(2 * np.pi))
