"""Exercises for lesson 4: choosing k."""

from typing import Any

import numpy as np

from ... import KNNClassifier, Scaled, datasets, validation
from ..._support.types import Array, Floats, Ints
from .. import (
    Case,
    Given,
    Rng,
    Worked,
    by_hand,
    experiment,
    minor,
    slips,
    table,
    ties,
    write_function,
)
from ._draws import examples, labels, seed, to_each, untied


def an_error_curve(rng: Rng, size: int) -> Case:
    ks = np.cumsum([1, *rng.integers(1, 2 + size, size + 1)])
    unit = 100 if size < 7 else 2  # squared errors may well exceed 1
    train = np.append(0, np.sort(rng.integers(1, 20, len(ks) - 1))) / unit
    return ks, train, rng.integers(20, 27, len(ks)) / unit


@write_function(
    """
    A model was tried at each k in `ks`, and its training and validation errors noted. Return the
    k to choose. If several are equally good, any of them will do.
    """,
    difficulty="easy",
    cases=an_error_curve,
    edge_cases=[(np.array([3, 5, 9]), np.array([0.04, 0.06, 0.1]), np.array([0.25, 0.2, 0.22]))],
    hints=["Only one of the two errors was measured on unseen examples."],
    mistakes={
        "This chooses by training error, which always favors the smallest k.": (
            lambda ks, train, held_out: ks[train.argmin()]
        ),
        "That is a position in `ks`. Return the k at that position.": (
            lambda ks, train, held_out: held_out.argmin()
        ),
        "That k has the largest error.": lambda ks, train, held_out: ks[held_out.argmax()],
        "That is the least error. Return the k that has it.": (
            lambda ks, train, held_out: held_out.min()
        ),
    },
    accepts=lambda answer, ks, train, held_out: answer in list(ks[held_out == held_out.min()]),
    also_right=[lambda ks, train, held_out: ks[held_out.argmin()]],
    off_limits=["validation"],
    any_size=["train", "held_out"],
    rare_mistakes={
        "That is a position, plus 1. The k's need not be 1, 2, 3: look it up in `ks`.": (
            lambda ks, train, held_out: held_out.argmin() + 1
        ),
        "The two errors were added. Only the validation error counts.": (
            lambda ks, train, held_out: ks[(train + held_out).argmin()]
        ),
        "This seeks the least gap between the errors. Only the validation error counts.": (
            lambda ks, train, held_out: ks[np.abs(train - held_out).argmin()]
        ),
    },
)
def choose_k(ks: Ints, train: Floats, held_out: Floats) -> int:
    """The best k, given the training error and the validation error at each."""
    return int(ks[held_out == held_out.min()].max())


def six_on_a_line(rng: Rng) -> Given:
    x, y = np.sort(rng.choice(40, 6, replace=False)), labels(rng, 6, classes=2)
    if not all(untied(np.abs(x - point)) for point in x):
        return None
    return {"x": x, "y": y, "examples": table({"row": range(6), "$x$": x, "class": y})}


def votes(x: Ints, y: Array, k: int, skip: int = 1) -> tuple[Ints, Array]:
    """Each row's k nearest rows after the first `skip`, and the class that they elect."""
    rows = np.argsort(np.abs(x[:, None] - x), axis=1)[:, skip : skip + k]
    return rows, np.array([min(ties.modes(classes)) for classes in y[rows]])


@by_hand(
    """
    Leave out each example in turn, and predict its class from the other five. How many of the
    six predictions are wrong with $k = 1$? With $k = 3$?

    {{examples}}
    """,
    difficulty="medium",
    given=six_on_a_line,
    hints=[
        "For each row, list its three nearest other rows, in order.",
        "The first in each list decides for $k = 1$, and all three vote for $k = 3$.",
    ],
    mistakes={
        "Each example was counted as its own neighbor.": lambda x, y: {
            f"k={k}": np.sum(votes(x, y, k, skip=0)[1] != y) for k in (1, 3)
        },
        "These are the right predictions. Count the wrong ones.": lambda x, y: {
            f"k={k}": np.sum(votes(x, y, k)[1] == y) for k in (1, 3)
        },
    },
    rare_mistakes={
        "These are shares. The question asks for counts.": (
            lambda x, y: {part: n / 6 for part, n in leave_one_out_errors(x, y).items()}
        ),
    },
)
def leave_one_out_errors(x: Ints, y: Array) -> Worked:
    (_, first), (rows, vote) = votes(x, y, 1), votes(x, y, 3)
    yield table({"row": range(6), "class": y, "nearest others": rows, "k=1": first, "k=3": vote})
    yield "Count the rows whose prediction differs from their class."
    return {"k=1": np.sum(first != y), "k=3": np.sum(vote != y)}


def study(model: Any, seed: int, choose_on_all: bool = False, **changes: Any) -> dict[str, Any]:
    """The experiment. `changes` are the settings that a mistake gets wrong."""
    wine = datasets.load("wine")
    X, y = wine.X, np.asarray(wine.y)
    train, test = validation.hold_out(len(y), 0.3, changes.get("stratify", y), seed)
    rows = np.arange(len(y)) if choose_on_all else train
    ks, folds = changes.get("ks", range(1, 30, 2)), changes.get("folds", 5)
    curve = validation.error_by_k(model(1), X[rows], y[rows], ks, folds, changes.get("dealt", seed))
    stored = changes.get("stored", train)
    final = changes.get("last", model)(curve.best_k).fit(X[stored], y[stored])
    errors = {
        "test": validation.error(final, X[test], y[test]),
        "training": validation.error(final, X[train], y[train]),
        "validation": curve.validation.min(),
    }
    return {"k": curve.best_k, "test error": errors[changes.get("report", "test")]}


def scaled(k: int) -> Scaled:
    return Scaled(KNNClassifier(k))


@experiment(
    """
    Split `wine = datasets.load("wine")` with `validation.hold_out(178, test_share=0.3,
    stratify=wine.y, seed={{seed}})`. On the training part, choose among the odd $k$
    from 1 to 29 by `validation.error_by_k`, with `folds=5` and `seed={{seed}}`, scaling by standard
    deviation inside the folds. Its `best_k` is the $k$ to report. Fit that model to the training
    part, and report its error rate on the test part, as a share between 0 and 1.
    """,
    difficulty="medium",
    decimals=3,
    given=lambda rng: {"seed": seed(rng)},
    hints=[
        "`Scaled(KNNClassifier())` fits its scaler anew in each fold.",
        "Give `error_by_k` only `X[train]` and `y[train]`.",
        "`validation.error(model, X[test], y[test])` gives a fitted model's error rate.",
    ],
    mistakes={
        "The features were not scaled. Wrap the model in `Scaled`.": (
            lambda seed: study(KNNClassifier, seed)
        ),
        "The test rows took part in choosing k. Cross-validate on the training part alone.": (
            lambda seed: study(scaled, seed, choose_on_all=True)
        ),
        "The final model has seen the test rows. Fit it to the training part alone.": (
            lambda seed: study(scaled, seed, stored=slice(None))
        ),
        "The split was not stratified. Pass `stratify=wine.y`.": lambda seed: study(
            scaled, seed, stratify=None
        ),
    },
    shares=["test error"],
    rare_mistakes={
        "That is the training error. Measure on the test rows.": (
            lambda seed: study(scaled, seed, report="training")
        ),
        "The even k took part too. Try only the odd ones.": lambda seed: study(
            scaled, seed, ks=range(1, 30)
        ),
        "The number of folds was left at its default.": lambda seed: study(scaled, seed, folds=10),
        "The folds were not dealt with the given seed.": lambda seed: study(scaled, seed, dealt=0),
        "The final model was not scaled. Wrap it in `Scaled` too.": lambda seed: study(
            scaled, seed, last=KNNClassifier
        ),
        "That is the winner's validation error. Measure on the test rows.": (
            lambda seed: study(scaled, seed, report="validation")
        ),
    },
)
def honest_error(seed: int) -> dict[str, Any]:
    """The test rows play no part in the scaling or the choice, so their error is unbiased."""
    wine = datasets.load("wine")
    X, y = wine.X, np.asarray(wine.y)
    train, test = validation.hold_out(178, test_share=0.3, stratify=y, seed=seed)
    ks = range(1, 30, 2)
    curve = validation.error_by_k(Scaled(KNNClassifier()), X[train], y[train], ks, 5, seed)
    model = Scaled(KNNClassifier(curve.best_k)).fit(X[train], y[train])
    return {"k": curve.best_k, "test error": validation.error(model, X[test], y[test])}


def dealt_examples(rng: Rng, size: int) -> Case:
    m, folds = 2 * size + 3, 2 + size // 2
    fold = rng.permutation([*range(folds), *rng.integers(folds, size=m - folds)])
    while True:  # until no row has two equally near neighbors
        X = examples(rng, size, m, high=20 * size)
        if all(untied(to_each(X, x)) for x in X):
            return X, labels(rng, m, classes=2 + (size > 4)), fold


# Two equal rows of different classes. They tell a row that is its own neighbor from a plain 0.
TWINS = (
    np.array([[0.0], [1.0], [3.0], [7.0], [20.0], [20.0]]),
    np.array(["ash", "ash", "birch", "birch", "ash", "birch"]),
    np.array([0, 1, 0, 1, 0, 0]),
)


def misses(X: Floats, y: Array, train: Array, test: Array) -> Array:
    return np.array([y[train][to_each(X[train], q).argmin()] for q in X[test]]) != y[test]


def by_fold(X: Floats, y: Array, fold: Ints) -> list[Array]:
    return [misses(X, y, fold != f, fold == f) for f in np.unique(fold)]


@write_function(
    """
    Cross-validate 1-NN, with Euclidean distance. `fold[i]` is the number of the fold that holds
    row `i`. Predict each row from the rows in the *other* folds, and return the share of all
    rows that are predicted wrongly. Folds may differ in size.
    """,
    difficulty="hard",
    cases=dealt_examples,
    edge_cases=[TWINS],
    hints=[
        "`fold != fold[i]` marks the rows that may be neighbors of row `i`.",
        "Pick those rows from both `X` and `y`, so that their numbers still agree.",
    ],
    mistakes={
        "Each row was its own neighbor. Train only on the other folds.": (
            lambda X, y, fold: misses(X, y, fold >= 0, fold >= 0).mean()
        ),
        minor("The folds' error rates were averaged, but folds differ in size. Pool the rows."): (
            lambda X, y, fold: np.mean([wrong.mean() for wrong in by_fold(X, y, fold)])
        ),
        "That is the number of errors. Divide by the number of rows.": (
            lambda X, y, fold: np.concatenate(by_fold(X, y, fold)).sum()
        ),
        "Only the row itself was left out. Leave out its whole fold.": (
            lambda X, y, fold: np.concatenate(by_fold(X, y, np.arange(len(y)))).mean()
        ),
    },
    off_limits=["validation.cross_error", "validation.cross_predict", "validation.error_by_k"],
    any_size=["X"],
    rare_mistakes={
        slips.SUBSET: lambda X, y, fold: np.mean(
            [y[to_each(X[fold != f], x).argmin()] for x, f in zip(X, fold)] != y
        ),
    },
)
def cross_validate(X: Floats, y: Array, fold: Ints) -> float:
    """The error rate of 1-NN, when each fold is predicted from the others."""
    squared = np.sum((X[:, None] - X) ** 2, axis=2)
    squared[fold[:, None] == fold] = np.inf
    return np.mean(y[squared.argmin(axis=1)] != y)
