"""Forward selection and backward elimination: change one column at a time, in the best way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support import checks
from .._support.types import Column, Ints, Seed, Table
from ..neighbors import TIE
from ..validation.splits import Folds
from .subsets import Judge


@dataclass(frozen=True)
class Step:
    """The columns in use, their cross-validation error, and the one just added or dropped."""

    columns: list[int]
    error: float
    changed: int | None = None


def forward(
    model: Any, X: Table, y: Column, n_features: int | None = None, folds: Folds = 5, seed: Seed = 0
) -> Ints:
    """The positions of `n_features` columns, in the order in which they were added.

    Without `n_features`, it stops as soon as no addition lowers the error.

    >>> from knn_course import OneNN
    >>> X = [[0, 1], [9, 2], [5, 3], [1, 7], [8, 8], [4, 9]]  # only column 1 tells a from b
    >>> forward(OneNN(), X, list("aaabbb"), folds=6)
    array([1])
    """
    return np.array(path(model, X, y, "forward", n_features, folds, seed)[-1].columns)


def backward(
    model: Any, X: Table, y: Column, n_features: int | None = None, folds: Folds = 5, seed: Seed = 0
) -> Ints:
    """The positions of the `n_features` columns that remain, in their original order.

    Without `n_features`, it stops as soon as every removal raises the error.

    >>> from knn_course import OneNN
    >>> X = [[0, 1], [9, 2], [5, 3], [1, 7], [8, 8], [4, 9]]
    >>> backward(OneNN(), X, list("aaabbb"), folds=6)
    array([1])
    """
    return np.array(path(model, X, y, "backward", n_features, folds, seed)[-1].columns)


def path(
    model: Any,
    X: Table,
    y: Column,
    direction: str = "forward",
    n_features: int | None = None,
    folds: Folds = 5,
    seed: Seed = 0,
) -> list[Step]:
    """Every step of a "forward" or "backward" selection. The last one is its result."""
    walk = checks.choice(direction, {"forward": adding, "backward": dropping}, "direction")
    judge = Judge(model, X, y, folds, seed)
    if n_features is not None and checks.whole_number(n_features, "n_features") > judge.n:
        raise ValueError(f"n_features={n_features}, but X has only {judge.n} feature(s).")
    steps: list[Step] = []
    for step in walk(judge):
        if n_features is None and steps and not _improves(step, steps[-1]):
            break
        steps.append(step)
        if len(step.columns) == n_features:
            break
    return steps


def adding(judge: Judge) -> Iterator[Step]:
    """Forward selection, from one column up to all."""
    columns: list[int] = []
    while len(columns) < judge.n:
        unused = [j for j in range(judge.n) if j not in columns]
        candidates = {j: [*columns, j] for j in unused}
        step = best_step(judge, candidates)
        yield step
        columns = step.columns


def dropping(judge: Judge) -> Iterator[Step]:
    """Backward elimination, from all columns down to one."""
    columns = list(range(judge.n))
    yield Step(columns, judge.error(columns))
    while len(columns) > 1:
        candidates = {j: [other for other in columns if other != j] for j in columns}
        step = best_step(judge, candidates)
        yield step
        columns = step.columns


def best_step(judge: Judge, candidates: dict[int, list[int]]) -> Step:
    """Try each set of columns, listed under the column that changed. Of equals, the first wins."""
    steps = [Step(columns, judge.error(columns), j) for j, columns in candidates.items()]
    least = min(step.error for step in steps)
    return next(step for step in steps if step.error <= least * (1 + TIE))


def _improves(new: Step, old: Step) -> bool:
    """Is the error lower, or the same with fewer columns?"""
    if len(new.columns) < len(old.columns):
        return new.error <= old.error * (1 + TIE)
    return new.error * (1 + TIE) < old.error
