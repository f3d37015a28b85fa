"""What kind of problem a table poses: the task, the measure of error, and a model to suit them."""

from typing import Any

import numpy as np

from .._support import checks
from .._support.display import show
from .._support.types import Array
from ..costs import KNNWithCosts
from ..datasets import Dataset
from ..datasets.reading.errors import Option, TableError, listing
from ..knn import KNNClassifier, KNNRegressor
from ..scaling import Scaled

TASKS = {"classification": KNNClassifier, "regression": KNNRegressor}
MEASURES = dict.fromkeys(["error", "balanced_error"])
MOST_CODES, MOST_CLASSES = 10, 1000
LOPSIDED = 0.8  # if one class has a larger share of the rows, a constant guess looks too good


def choose_task(y: Array) -> tuple[str, str]:
    """Whether to predict a class or a number, and why."""
    if y.dtype.kind not in "iuf":
        return "classification", "since the target holds words"
    values = len(np.unique(y))
    if not checks.has_fractions(y) and values <= min(MOST_CODES, len(y) / 2):
        return "classification", f"since the target holds only {values} different whole numbers"
    return "regression", f"since the target holds {values:,} different numbers"


def choose_measure(y: Array, task: str) -> tuple[str, str]:
    """Whether each row or each class should count the same, and why."""
    classes, sizes = np.unique(y, return_counts=True)
    largest_share = sizes.max() / len(y)
    if task == "classification" and largest_share > LOPSIDED:
        commonest = show(classes[sizes.argmax()])
        return "balanced_error", f"since {largest_share:.1%} of the rows are {commonest}"
    return "error", ""


def choose_model(X: Array, task: str, measure: str = "error") -> Any:
    """A k-NN model that suits these features, and that learns their scales when it is fitted."""
    model = KNNWithCosts if measure == "balanced_error" else TASKS[task]
    if X.ndim == 1:
        return model(metric="edit")
    if X.dtype.kind not in "iuf" or np.isnan(X).any():
        return model(metric="mixed")
    return Scaled(model())


def check_measure(measure: str, task: str) -> None:
    """Refuse a measure that does not suit the task."""
    checks.choice(measure, MEASURES, "The measure of a study")
    if measure != "error" and task != "classification":
        advice = "The balanced error is for classes, but the task is regression. Use "
        raise TableError(advice, Option("measure", "error"), ".")


def check_task(task: str, y: Array, data: Dataset) -> None:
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
