"""How far predictions are from the truth, as one number and as a table."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._support.display import TextTable
from .._support.types import Array
from ..validation import balanced_error
from ..validation.judges import LABELS
from .task import check_measure


def error(task: str, truth: Array, predicted: Any, measure: str = "error") -> float:
    """The share of wrong classes, the balanced error, or the root mean squared error."""
    check_measure(measure, task)
    if measure == "balanced_error":
        return balanced_error(truth, np.broadcast_to(predicted, np.shape(truth)))
    if task == "classification":
        return float(np.mean(predicted != truth))
    return float(np.sqrt(np.mean((predicted - truth) ** 2)))


def compare(
    task: str, truth: Array, predictions: Mapping[str, Any], measure: str = "error"
) -> TextTable:
    """The errors of named models on held-out rows. A model may give one answer for all rows.

    >>> compare("classification", np.array(["cat", "cat", "dog"]), {"always cat": "cat"})
         model  held-out error rate   wrong
    always cat                33.3%  1 of 3
    """
    rows: list[list[Any]] = []
    if task == "classification":
        for name, predicted in predictions.items():
            share = error(task, truth, predicted, measure)
            wrong = np.sum(predicted != truth)
            rows.append([name, f"{share:.1%}", f"{wrong} of {len(truth)}"])
        return TextTable(["model", f"held-out {LABELS[measure]}", "wrong"], rows)

    for name, predicted in predictions.items():
        median_miss = np.median(np.abs(predicted - truth))
        rows.append([name, error(task, truth, predicted), median_miss])
    return TextTable(["model", "held-out root mean squared error", "median miss"], rows)
