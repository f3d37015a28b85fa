"""A small, sound study of a table: the whole procedure of the chapter's section 3.2.

1. Shuffle the rows, and settle the task, the measure of error and the way to split.
2. Put test rows aside.
3. Choose k by cross-validation on the other rows, with every scale learned inside the folds.
4. Predict the test rows once, and compare with a constant guess that ignores the features.

A small table has no rows to spare. There, each fold takes a turn as the test rows, and steps 3
and 4 are repeated for it. This is nested cross-validation.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .. import validation, voting
from .._support.space import scoring
from .._support.types import Array, Ints, Seed
from ..datasets import Dataset
from ..validation import ErrorCurve, Split
from ..validation.choosing_k import with_k
from . import dependence, notes
from .plan import MAX_ROWS, Plan, make_plan
from .result import Study
from .splitting import AtRandom, ByGroup

KS = [*range(1, 31), 35, 40, 45, 50, 60, 70, 85, 100]
Progress = Callable[[str], None]


def _quiet(step: str) -> None:
    """Report no progress."""


def explore(
    data: Dataset,
    task: str | None = None,
    rows: int = MAX_ROWS,
    seed: Seed = 0,
    progress: Progress = _quiet,
    *,
    group: str | bool | None = None,
    time: str | bool | None = None,
    measure: str | None = None,
) -> Study:
    """Choose k for this data, and measure the error on rows that had no part in the choice.

        task        "classification" or "regression"; by default the target decides
        rows        of a longer table, a random sample of this many is studied
        progress    is told of each step
        group       the column whose equal values must stay on one side of every split; by
                    default an id that repeats, and False for none
        time        the column that puts the rows in time order, or True if they stand in it
        measure     "error" or "balanced_error"; by default the sizes of the classes decide

    >>> from knn_course import datasets
    >>> found = explore(datasets.load("iris"))
    >>> found.task, len(found.tested), found.error(found.predicted) < found.error(found.baseline)
    ('classification', 38, True)
    """
    plan = make_plan(data, task, rows, seed, group=group, time=time, measure=measure)
    X, y, model = plan.X, plan.y, plan.model
    classes = plan.task == "classification"

    def curve_on(some: Ints) -> ErrorCurve:
        folds = plan.splitting.folds(some)
        return choose_k(model, X[some], y[some], seed, progress, folds, plan.measure)

    splits = plan.test_splits()
    curves, predicted, baseline = [], [], []
    for train, test in splits:
        curves.append(curve_on(train))
        fitted = with_k(model, curves[-1].best_k).fit(X[train], y[train])
        predicted.append(predict_all(fitted, X[test]))
        baseline.append(np.full(len(test), constant_guess(y[train], classes)))

    curve = curves[0] if len(splits) == 1 else curve_on(np.arange(len(y)))
    tested = np.concatenate([test for _, test in splits])
    return Study(
        task=plan.task,
        measure=plan.measure,
        model=with_k(model, curve.best_k).fit(X, y),
        feature_names=plan.feature_names,
        curve=curve,
        tested=plan.rows[tested],
        truth=y[tested],
        predicted=np.concatenate(predicted),
        baseline=np.concatenate(baseline),
        units=plan.splitting.units(tested),
        notes=[*plan.notes, *notes.method(curve, splits, classes), *_cautions(data, plan, splits)],
    )


def _cautions(data: Dataset, plan: Plan, splits: list[Split]) -> Iterator[str]:
    """Reasons to trust the held-out error less."""
    if plan.task == "classification":
        groups = plan.splitting.groups if isinstance(plan.splitting, ByGroup) else None
        yield from notes.small_classes(plan.y, groups)
    yield from notes.copies(plan.X, plan.y, splits)

    if isinstance(plan.splitting, AtRandom):
        train, test = splits[0].train, splits[0].test[:500]
        fitted = with_k(plan.model, 1).fit(plan.X[train], plan.y[train])
        with scoring():
            _, nearest = fitted.kneighbors(plan.X[test])
        examples = data.take(plan.rows)
        yield from notes.hidden_groups(dependence.given_away(examples, test, train[nearest[:, 0]]))


def choose_k(
    model: Any,
    X: Array,
    y: Array,
    seed: Seed = 0,
    progress: Progress = _quiet,
    folds: list[Split] | None = None,
    measure: str = "error",
) -> ErrorCurve:
    """The cross-validated error at each k that the smallest training fold has room for."""
    if folds is None:
        classes = y if model.predicts_classes(y) else None
        folds = AtRandom(len(y), classes, seed).folds(np.arange(len(y)))
    room = min(len(train) for train, _ in folds)
    ks = [k for k in KS if k <= room]
    return validation.error_by_k(model, X, y, ks, _reported(folds, progress), measure=measure)


def predict_all(fitted: Any, Q: Array) -> Array:
    """A prediction for each test row, even one whose cells are all missing: none may be skipped."""
    with scoring():
        return fitted.predict(Q)


def constant_guess(y: Array, classes: bool) -> Any:
    """The best answer that ignores the features: the commonest class, or the mean."""
    return voting.mode(y) if classes else y.mean()


def _reported(folds: list[Split], progress: Progress) -> Iterator[Split]:
    for i, fold in enumerate(folds, start=1):
        progress(f"Choosing k: fold {i} of {len(folds)}")
        yield fold
    progress("Measuring the training error, and then the held-out error")
