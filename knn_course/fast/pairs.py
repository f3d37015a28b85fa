"""The distances between all the pairs from two large tables."""

from typing import Any

import numpy as np

from .._support.metric import Metric
from .._support.types import Array, Floats
from .._support.workload import by_feature
from ..documents import TfIdf
from ..edit_distance import Edit
from ..mixed_distance import Mixed
from . import bit_vectors
from .postings import Postings
from .threads import CACHE, blocks


def all_pairs(metric: Metric, A: Array, B: Any) -> Floats:
    """The metric's own formula, on as many pairs at a time as keep its arrays in the cache.

    B may have been `arranged` already.
    """
    if isinstance(metric, TfIdf):
        return arranged(metric, B).distances_from(A)
    if isinstance(metric, Edit):
        return bit_vectors.all_pairs(A, B)
    A, B = arranged(metric, A), arranged(metric, B)
    pairs = CACHE if isinstance(metric, Mixed) else 2 * CACHE // A.shape[1]
    if len(A) * len(B) <= pairs:
        return metric.between(A[:, None], B[None])
    D = np.empty((len(A), len(B)))
    for columns in blocks(len(B), pairs):
        for rows in blocks(len(A), pairs // len(B)):
            D[rows, columns] = metric.between(A[rows, None], B[None, columns])
    return D


def arranged(metric: Metric, points: Any) -> Any:
    """The points, stored in the order in which the formula reads them soonest."""
    if isinstance(metric, TfIdf):
        return points if isinstance(points, Postings) else Postings(points)
    return np.asfortranarray(points) if isinstance(metric, Mixed) else by_feature(points)
