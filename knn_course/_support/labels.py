"""Checks of what a model is judged on: true and predicted classes, scores, and groups."""

from typing import Any

import numpy as np

from . import cells, checks
from .types import Array, Bools, Column, Floats, Ints


def pairs(y: Column, predicted: Column) -> tuple[Array, Array]:
    """True and predicted classes, as flat arrays of one length and one kind."""
    y, predicted = checks.labels(y), checks.targets(predicted)
    if checks.has_fractions(predicted):
        raise ValueError(
            "The predictions are continuous values, not classes. If they are shares of the vote, "
            'apply a threshold first, as in np.where(shares >= 0.2, "ill", "well").'
        )
    if len(y) != len(predicted):
        raise ValueError(f"There are {len(y)} labels but {len(predicted)} predictions.")
    if len(y) == 0:
        raise ValueError("There are no labels, so there is nothing to judge.")
    checks.comparable(y, predicted)
    return y, predicted


def require_class(positive: Any, *columns: Array) -> None:
    """Refuse a positive class that is in none of the columns. Truth values need not show both."""
    if np.ndim(positive) == 0:
        are_truths = columns[0].dtype == bool and positive in (True, False)
        if are_truths or any(np.any(column == positive) for column in columns):
            return
    classes = np.unique(np.concatenate(columns)).tolist()
    raise ValueError(
        f"The positive class is {positive!r}, which is not one of {classes[:20]}. "
        "Name the class that you are looking for with positive=."
    )


def scored(y: Column, scores: Column, positive: Any) -> tuple[Bools, Floats]:
    """Which rows are positive, and a score for each row."""
    y = checks.labels(y)
    scores = checks.floats(scores, "The scores", "Give shares of the vote, and not predictions.")
    if scores.ndim != 1:
        raise ValueError("Give one score for each row: of a table, the positive class's column.")
    if len(scores) != len(y):
        raise ValueError(
            f"There are {len(y)} labels but {len(scores)} scores. The labels that go with the "
            "result of held_out_votes are its `truth`."
        )
    require_class(positive, y)
    return y == positive, scores


def require_shares(model: Any) -> None:
    """Refuse a model that cannot say how sure it is."""
    if not hasattr(model, "predict_proba"):
        raise TypeError(f"{model} has no predict_proba, so no shares. Try a KNNClassifier.")


def truths(values: Column) -> Bools:
    """A flat array of True and False, which may have been given as 1 and 0."""
    array = np.asarray(checks.unmasked(values))
    if array.ndim != 1 or not np.all((array == 0) | (array == 1)):
        raise ValueError("Give True or False for each row, as in predicted == y.")
    return array.astype(bool)


def group_codes(groups: Column, m: int | None = None) -> Ints:
    """Each row's group as a number 0, 1, 2, ..."""
    names = np.asarray(checks.unmasked(groups))
    if names.ndim != 1 or m not in (None, len(names)):
        rows = "row" if m is None else f"of the {m} rows"
        raise ValueError(f"Give one group for each {rows}; the groups have shape {names.shape}.")
    if names.dtype.kind not in "iu" and any(map(cells.is_absent, set(names.tolist()))):
        raise ValueError("Some rows have no group. Fill it in, or leave those rows out.")
    sortable = names.astype(str) if names.dtype == object else names
    return np.unique(sortable, return_inverse=True)[1]
