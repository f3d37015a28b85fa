"""How far predictions are from the truth, as one number and as a table."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._support.display import TextTable
from .._support.types import Array


def error(task: str, truth: Array, predicted: Any) -> float:
    """The share of wrong classes, or the root mean squared error."""
    if task == "classification":
        return float(np.mean(predicted != truth))
    return float(np.sqrt(np.mean((predicted - truth) ** 2)))


def compare(task: str, truth: Array, predictions: Mapping[str, Any]) -> TextTable:
    """The errors of named models on held-out rows. A model may give one answer for all rows.

    >>> compare("classification", np.array(["cat", "cat", "dog"]), {"always cat": "cat"})
         model  held-out error rate   wrong
    always cat                33.3%  1 of 3
    """
    rows: list[list[Any]] = []
    if task == "classification":
        for name, predicted in predictions.items():
            wrong = np.sum(predicted != truth)
            rows.append([name, f"{error(task, truth, predicted):.1%}", f"{wrong} of {len(truth)}"])
        return TextTable(["model", "held-out error rate", "wrong"], rows)

    for name, predicted in predictions.items():
        median_miss = np.median(np.abs(predicted - truth))
        rows.append([name, error(task, truth, predicted), median_miss])
    return TextTable(["model", "held-out root mean squared error", "median miss"], rows)
