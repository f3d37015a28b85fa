"""Exercises for lesson 5: weighted neighbors."""

from typing import Any

import numpy as np

from ... import KNNRegressor, datasets, validation, weighting
from ..._support.types import Floats, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, table, write_function
from ._draws import examples, points, seed, to_each


def three_nearby(rng: Rng) -> Given:
    q, d = int(rng.integers(6, 10)), rng.choice(np.arange(1, 6), 3, replace=False)
    x, y = q + d * rng.choice([-1, 1], 3), rng.integers(1, 10, size=3)
    shown = table({"$x$": x, "$y$": y})
    return {"q": q, "d": d, "y": y, "C": int(rng.choice([4, 5, 8, 10])), "examples": shown}


@by_hand(
    r"""
    Predict $y$ at $x$ = {{q}} by the weighted mean of all three examples: with the weights $1/d$,
    and with the Gaussian weights $\exp(-d^2 / C)$ for $C$ = {{C}}. Use a calculator, and keep four
    decimals in the weights.

    {{examples}}
    """,
    difficulty="easy",
    given=three_nearby,
    hints=[
        "Make a table of each example's distance from the query, and its weight.",
        "Add up weight times target, and divide by the sum of the weights.",
    ],
    mistakes={
        "The weighted sum was not divided by the sum of the weights.": lambda d, y, C: {
            "inverse": y @ (1 / d),
            "gaussian": y @ np.exp(-(d**2) / C),
        },
        "The weighted sum was divided by 3. Divide by the sum of the weights.": lambda d, y, C: {
            "inverse": y @ (1 / d) / 3,
            "gaussian": y @ np.exp(-(d**2) / C) / 3,
        },
        "The distances served as weights, so the farthest counted most.": lambda d, y: {
            "inverse": np.average(y, weights=d)
        },
        "The distance in the Gaussian was not squared.": lambda d, y, C: {
            "gaussian": np.average(y, weights=np.exp(-d / C))
        },
    },
    rare_mistakes={
        "These weights are 1/d². The question asks for 1/d.": lambda d, y: {
            "inverse": np.average(y, weights=1 / d**2)
        },
        "The minus sign is missing from the exponent.": lambda d, y, C: {
            "gaussian": np.average(y, weights=np.exp(d**2 / C))
        },
        "The exponent was divided by 2C. Here it is C alone.": lambda d, y, C: {
            "gaussian": np.average(y, weights=np.exp(-(d**2) / (2 * C)))
        },
        "C was squared too. Only d is.": lambda d, y, C: {
            "gaussian": np.average(y, weights=np.exp(-((d / C) ** 2)))
        },
        "The exponent was multiplied by C. Divide by it.": lambda d, y, C: {
            "gaussian": np.average(y, weights=np.exp(-(d**2) * C))
        },
        "That is the plain mean. Weigh each target.": lambda y: dict.fromkeys(
            ["inverse", "gaussian"], y.mean()
        ),
    },
)
def two_weighted_means(d: Ints, y: Ints, C: int) -> Worked:
    weights = {"inverse": 1 / d, "gaussian": np.exp(-(d**2) / C)}
    yield table({"y": y, "distance": d, **weights})
    for name, w in weights.items():
        yield f"{name}: weight times target adds up to {w @ y:.4f}. Divide by {w.sum():.4f}."
    return {name: np.average(y, weights=w) for name, w in weights.items()}


def best_width(seed: int, error: Any, best: Any = min) -> dict[str, Any]:
    wave = datasets.sine(m=50, noise=0.4, seed=seed)
    errors = {
        C: error(KNNRegressor(k=None, weights=weighting.Gaussian(C)), wave.X, wave.y)
        for C in [0.02, 0.08, 0.32, 1.28]
    }
    C = best(errors, key=lambda C: errors[C])
    return {"C": C, "error": errors[C]}


@experiment(
    """
    Choose the width of Nadaraya–Watson regression on `datasets.sine(m=50, noise=0.4,
    seed={{seed}})`. Let all the examples take part, with Gaussian weights. Try $C$ = 0.02, 0.08,
    0.32 and 1.28, each by leave-one-out. Report the best $C$, and its mean squared error.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {"seed": seed(rng)},
    hints=[
        "The model is `KNNRegressor(k=None, weights=Gaussian(C))`.",
        "`validation.cross_error` with as many folds as rows is leave-one-out.",
    ],
    mistakes={
        "This chooses by training error, which always favors the narrowest kernel.": (
            lambda seed: best_width(seed, lambda f, X, y: validation.error(f.fit(X, y), X, y))
        ),
        "Only 5 neighbors took part, which is the default. Pass `k=None`.": lambda seed: best_width(
            seed, lambda f, X, y: validation.cross_error(f.set_params(k=5), X, y, folds=50)
        ),
        "That is 10-fold cross-validation. Leave-one-out needs `folds=50`.": (
            lambda seed: best_width(seed, validation.cross_error)
        ),
    },
    rare_mistakes={
        "That is 5-fold cross-validation. Leave-one-out needs `folds=50`.": lambda seed: best_width(
            seed, lambda f, X, y: validation.cross_error(f, X, y, folds=5)
        ),
        "That C has the largest error.": (
            lambda seed: best_width(
                seed, lambda f, X, y: validation.cross_error(f, X, y, folds=50), max
            )
        ),
    },
)
def choose_the_width(seed: int) -> dict[str, Any]:
    """A narrow kernel copies the noise, and a wide one flattens the wave."""
    wave = datasets.sine(m=50, noise=0.4, seed=seed)
    widths = [0.02, 0.08, 0.32, 1.28]
    errors = []
    for C in widths:
        model = KNNRegressor(k=None, weights=weighting.Gaussian(C))
        errors.append(validation.cross_error(model, wave.X, wave.y, folds=50))
    best = np.argmin(errors)
    return {"C": widths[best], "error": errors[best]}


def perhaps_on_top(rng: Rng, size: int) -> Case:
    X, q = examples(rng, size, size + 2, high=6), examples(rng, size, 1, high=6)[0]
    X[rng.choice(len(X), [1, 2, 0, 1, 0, 0, 3, 2][size - 1], replace=False)] = q
    y = points(rng, len(X), high=20) + 10
    return X, y if size < 4 else y / rng.choice([-4, 4]), q


def unless_on_top(d: Floats, y: Floats, otherwise: Any) -> float:
    return y[d == 0].mean() if 0 in d else otherwise(d)


@write_function(
    """
    Predict the target at `q` by the mean of all the targets `y`, each with the weight $1/d$, where
    $d$ is its row's Euclidean distance from `q`. If any rows are at distance 0, they share all the
    weight equally.
    """,
    difficulty="hard",
    cases=perhaps_on_top,
    reminder=r"""
    Usually no row is at distance 0. The targets 10 and 40, at the distances 1 and 2, then give
    $(10/1 + 40/2) \,/\, (1/1 + 1/2) = 20$.
    """,
    hints=[
        "Find the distances first, and look for zeros before you divide.",
        "If `(d == 0).any()`, the answer is the plain mean of `y[d == 0]`.",
    ],
    mistakes={
        minor("A distance of 0 was divided by. Treat the rows at distance 0 first."): (
            lambda X, y, q: np.sum(y / to_each(X, q)) / np.sum(1 / to_each(X, q))
        ),
        minor("Only the first row at distance 0 counts. If there are several, average them."): (
            lambda X, y, q: y[d.argmin()] if 0 in (d := to_each(X, q)) else y @ (1 / d) / sum(1 / d)
        ),
        minor("The rows at distance 0 were left out. They should get all the weight."): (
            lambda X, y, q: np.average(y[(d := to_each(X, q)) > 0], weights=1 / d[d > 0])
        ),
        "The weighted sum was not divided by the sum of the weights.": (
            lambda X, y, q: unless_on_top(to_each(X, q), y, lambda d: np.sum(y / d))
        ),
        "The square root is missing, so these weights are 1/d².": (
            lambda X, y, q: unless_on_top(to_each(X, q), y, lambda d: np.average(y, weights=d**-2))
        ),
    },
    off_limits=["weighting", "KNNRegressor"],
    rare_mistakes={
        "The distances served as weights, so the farthest counted most.": (
            lambda X, y, q: unless_on_top(to_each(X, q), y, lambda d: np.average(y, weights=d))
        ),
        "The weighted sum was divided by the number of rows. Divide by the sum of the weights.": (
            lambda X, y, q: unless_on_top(to_each(X, q), y, lambda d: np.mean(y / d))
        ),
        "Where a row is at distance 0, all the targets were averaged. Take only those at 0.": (
            lambda X, y, q: y.mean() if 0 in to_each(X, q) else inverse_weighted_mean(X, y, q)
        ),
    },
)
def inverse_weighted_mean(X: Floats, y: Floats, q: Floats) -> float:
    """The mean of y, with weights 1/d."""
    d = np.sqrt(np.sum((X - q) ** 2, axis=1))
    weights = d == 0 if np.any(d == 0) else 1 / d
    return np.sum(weights * y) / np.sum(weights)
