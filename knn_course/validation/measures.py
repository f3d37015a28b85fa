"""Measures that still mean something when a class is rare, as the error rate does not.

The class that you are looking for is called the positive one.

    recall            of the positive rows, the share that were called positive
    precision         of the rows called positive, the share that are
    F1                one number for both, which is high only if both are
    balanced error    each class's own error rate, averaged over the classes

A share of no rows at all is NaN, "not a number". So is the precision of a model that never
calls a row positive.
"""

from typing import Any

import numpy as np

from .._support import labels
from .._support.types import Bools, Column


def recall(y: Column, predicted: Column, positive: Any = 1) -> float:
    """Of the positive rows, the share that were called positive.

    >>> recall(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    0.5
    """
    is_positive, is_called = _positives(y, predicted, positive)
    hits = np.sum(is_positive & is_called)
    return _share(hits, np.sum(is_positive))


def precision(y: Column, predicted: Column, positive: Any = 1) -> float:
    """Of the rows that were called positive, the share that are.

    >>> precision(["ill", "ill", "well"], ["ill", "well", "well"], positive="ill")
    1.0
    """
    is_positive, is_called = _positives(y, predicted, positive)
    hits = np.sum(is_positive & is_called)
    return _share(hits, np.sum(is_called))


def f1(y: Column, predicted: Column, positive: Any = 1) -> float:
    """2 P R / (P + R), for precision P and recall R. Without a single hit, it is 0.

    >>> f1([1, 1, 1, 0], [1, 0, 0, 0])  # P = 1 and R = 1/3
    0.5
    """
    is_positive, is_called = _positives(y, predicted, positive)
    hits = np.sum(is_positive & is_called)
    return _share(2 * hits, np.sum(is_positive) + np.sum(is_called))


def balanced_error(y: Column, predicted: Column) -> float:
    """The mean of the error rates of the classes in y, so that each counts the same.

    >>> balanced_error(["ill", "well", "well", "well"], ["well", "well", "well", "well"])
    0.5
    """
    y, predicted = labels.pairs(y, predicted)
    _, codes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    wrong_by_class = np.bincount(codes, weights=y != predicted)
    return float(np.mean(wrong_by_class / sizes))


def _positives(y: Column, predicted: Column, positive: Any) -> tuple[Bools, Bools]:
    """Which rows are positive, and which were called so."""
    y, predicted = labels.pairs(y, predicted)
    labels.require_class(positive, y, predicted)
    return y == positive, predicted == positive


def _share(part: Any, whole: Any) -> float:
    return float(part / whole) if whole else np.nan
