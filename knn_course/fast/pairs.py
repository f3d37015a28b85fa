"""The distances between all the pairs from two large tables."""

import numpy as np

from .._support.metric import Metric
from .._support.types import Array, Floats
from .._support.workload import by_feature
from ..edit_distance import Edit
from ..mixed_distance import Mixed
from . import bit_vectors
from .threads import CACHE, blocks


def all_pairs(metric: Metric, A: Array, B: Array) -> Floats:
    """The metric's own formula, on as many pairs at a time as keep its arrays in the cache."""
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


def arranged(metric: Metric, points: Array) -> Array:
    """The points, stored in the order in which the formula reads them soonest."""
    return np.asfortranarray(points) if isinstance(metric, Mixed) else by_feature(points)
