"""A small, sound study of a table: the whole procedure of the chapter's section 3.2.

1. Shuffle the rows, and put test rows aside.
2. Choose k by cross-validation on the other rows, with every scale learned inside the folds.
3. Predict the test rows once, and compare with a constant guess that ignores the features.

A small table has no rows to spare. There, each fold takes a turn as the test rows, and steps 2
and 3 are repeated for it. This is nested cross-validation.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import validation, voting
from .._support import checks
from .._support.display import Tabular, TextTable, show
from .._support.space import scoring
from .._support.types import Array, Ints, Seed
from ..datasets import Dataset
from ..datasets.reading.errors import Option, TableError, listing
from ..knn import KNNClassifier, KNNRegressor
from ..scaling import Scaled
from ..validation import ErrorCurve, Split
from ..validation.choosing_k import with_k
from . import notes as study_notes
from . import scores

TASKS = {"classification": KNNClassifier, "regression": KNNRegressor}
KS = [*range(1, 31), 35, 40, 45, 50, 60, 70, 85, 100]
FOLDS, TEST_SHARE = 10, 0.25
FEWEST_ROWS, SMALL, MAX_ROWS = 4, 100, 20_000
MOST_CODES, MOST_CLASSES = 10, 1000
Progress = Callable[[str], None]


@dataclass(frozen=True, repr=False, eq=False)
class Study(Tabular):
    """What `explore` found. For the rows `tested`, it holds the `truth`, what k-NN `predicted`,
    and the constant `baseline`. `model` has the chosen k, and is fitted to all the rows studied."""

    task: str
    model: Any
    curve: ErrorCurve
    tested: Ints
    truth: Array
    predicted: Array
    baseline: Array
    notes: list[str]

    def error(self, predicted: Array) -> float:
        """The share of wrong classes, or the root mean squared error, on the test rows."""
        return scores.error(self.task, self.truth, predicted)

    def table(self) -> TextTable:
        predictions = {"k-NN": self.predicted, "constant baseline": self.baseline}
        table = scores.compare(self.task, self.truth, predictions)
        table.above = "\n".join(self.notes)
        if self.error(self.predicted) >= self.error(self.baseline):
            table.below = "k-NN did no better than ignoring the features."
        return table


def _quiet(step: str) -> None:
    """Report no progress."""


def explore(
    data: Dataset,
    task: str | None = None,
    rows: int = MAX_ROWS,
    seed: Seed = 0,
    progress: Progress = _quiet,
) -> Study:
    """Choose k for this data, and measure the error on rows that had no part in the choice.

    `task` is "classification" or "regression", and by default is chosen from the target. Of a
    table with more than `rows` rows, a random sample is studied. `progress` is told of each step.

    >>> from knn_course import datasets
    >>> found = explore(datasets.load("iris"))
    >>> found.task, len(found.tested), found.error(found.predicted) < found.error(found.baseline)
    ('classification', 38, True)
    """
    if not isinstance(data, Dataset):
        raise TypeError(
            f"explore needs a Dataset, not a {type(data).__name__}. For a file, write "
            'study.explore(datasets.read_table("cars.csv", target="mpg")).'
        )
    chosen = _sample(data, rows, seed)
    X, y = data.X[chosen], checks.targets(data.y)[chosen]
    task, reason = task_for(replace(data, X=X, y=y), task)
    model = choose_model(X, task)
    classes = task == "classification"

    splits = _test_splits(y, classes, seed)
    curves, predicted, baseline = [], [], []
    for train, test in splits:
        curves.append(choose_k(model, X[train], y[train], seed, progress))
        fitted = with_k(model, curves[-1].best_k).fit(X[train], y[train])
        predicted.append(predict_all(fitted, X[test]))
        baseline.append(np.full(len(test), constant_guess(y[train], classes)))

    curve = curves[0] if len(splits) == 1 else choose_k(model, X, y, seed, progress)
    tested = np.concatenate([test for _, test in splits])
    guesses = np.concatenate(predicted), np.concatenate(baseline)
    notes = [
        f"The task is {task}, {reason}.",
        *study_notes.method(model, curve, splits, len(data.X), classes),
        *study_notes.cautions(X, y, splits, classes),
    ]
    final = with_k(model, curve.best_k).fit(X, y)
    return Study(task, final, curve, chosen[tested], y[tested], *guesses, notes)


def shuffled(data: Dataset, rows: int = MAX_ROWS, seed: Seed = 0) -> Dataset:
    """The rows that `explore` studies: in random order, and at most `rows` of them.

    Of equally near examples the earlier one is taken, so in a sorted file ties favor one class.
    """
    chosen = _sample(data, rows, seed)
    return replace(data, X=data.X[chosen], y=checks.targets(data.y)[chosen])


def task_for(data: Dataset, task: str | None = None) -> tuple[str, str]:
    """The task that was asked for, or else the chosen one, and why. It must suit the target."""
    y = checks.targets(data.y)
    task, reason = choose_task(y) if task is None else (task, "as asked")
    _check_task(task, y, data)
    return task, reason


def choose_task(y: Array) -> tuple[str, str]:
    """Whether to predict a class or a number, and why."""
    if y.dtype.kind not in "iuf":
        return "classification", "since the target holds words"
    values = len(np.unique(y))
    if not checks.has_fractions(y) and values <= min(MOST_CODES, len(y) / 2):
        return "classification", f"since the target holds only {values} different whole numbers"
    return "regression", f"since the target holds {values:,} different numbers"


def choose_model(X: Array, task: str) -> Any:
    """A k-NN model that suits these features, and that learns their scales when it is fitted."""
    model = TASKS[task]
    if X.ndim == 1:
        return model(metric="edit")
    if X.dtype.kind not in "iuf" or np.isnan(X).any():
        return model(metric="mixed")
    return Scaled(model())


def choose_k(
    model: Any, X: Array, y: Array, seed: Seed = 0, progress: Progress = _quiet
) -> ErrorCurve:
    """The cross-validated error at each k that the smallest training fold has room for."""
    stratify = y if model.predicts_classes(y) else None
    folds = validation.k_fold(len(y), min(FOLDS, len(y)), stratify, seed)
    ks = [k for k in KS if k <= min(len(train) for train, _ in folds)]
    return validation.error_by_k(model, X, y, ks, _reported(folds, progress))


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


def _test_splits(y: Array, classes: bool, seed: Seed) -> list[Split]:
    stratify = y if classes else None
    if len(y) < SMALL:
        return validation.k_fold(len(y), min(FOLDS, len(y)), stratify, seed)
    return [validation.hold_out(len(y), TEST_SHARE, stratify, seed)]


def _sample(data: Dataset, rows: int, seed: Seed) -> Ints:
    """The rows to study, in random order: all of them, or a random choice."""
    m = len(data.X)
    if data.y is None:
        raise TableError("A study needs a target, and this table has none.")
    if m < FEWEST_ROWS:
        raise TableError(f"A study needs {FEWEST_ROWS} rows with a target, but there are {m}.")
    rows = checks.whole_number(rows, "The number of rows to study", least=FEWEST_ROWS)
    return np.random.default_rng(seed).permutation(m)[:rows]


def _check_task(task: str, y: Array, data: Dataset) -> None:
    """Refuse a target that does not suit the task."""
    checks.choice(task, TASKS, "The task")
    values, name = len(np.unique(y)), f"The target, {data.target_name!r},"
    another = Option("target", data.feature_names[-1])
    if values == 1:
        advice = f"{name} is always {show(y[0])}, so there is nothing to learn. Read the file with "
        columns = listing(data.feature_names, 60)
        raise TableError(advice, another, f" or another of its columns: {columns}.")
    if task == "regression" and y.dtype.kind not in "iuf":
        advice = f"{name} holds words such as {str(y[0])!r}, which have no mean. Use "
        raise TableError(advice, Option("task", "classification"), ".")
    if task == "classification" and checks.has_fractions(y):
        advice = f"{name} holds fractions. If they are names of classes, read the file with "
        raise TableError(advice, Option("nominal", [data.target_name]), ".")
    if task == "classification" and values > min(MOST_CLASSES, max(20, len(y) / 2)):
        advice = f"{name} has {values:,} values in {len(y):,} rows: too many for classes. Use "
        instead = another if y.dtype.kind == "U" else Option("task", "regression")
        raise TableError(advice, instead, ", say.")
