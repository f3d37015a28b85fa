"""Why a regression misses: fit it to many samples from one source, and compare the fits.

    bias        the average fit, minus the truth
    variance    the mean squared gap between the single fits and their average

The mean squared gap between the fits and the truth is exactly bias² + variance. Measuring the two
takes fresh samples and a known truth, so this is for generated data.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .._support import checks
from .._support.estimator import clone
from .._support.types import Column, Floats, Table
from ..datasets import Dataset


def refits(model: Any, samples: Iterable[Dataset], Q: Table) -> Floats:
    """A row of predictions at Q for each sample, by a copy of the model fitted to that sample.

    >>> from knn_course import KNNRegressor, datasets
    >>> samples = [datasets.sine(seed=seed) for seed in range(4)]
    >>> refits(KNNRegressor(k=3), samples, [[1.0], [2.0]]).shape
    (4, 2)
    """
    fits = [clone(model).fit(sample.X, sample.y).predict(Q) for sample in samples]
    if not fits:
        raise ValueError("samples holds no data sets. (A generator can be used only once.)")
    return np.array(fits)


def bias_and_variance(fits: Table, truth: Column) -> tuple[float, float]:
    """The squared bias and the variance of the rows of `fits`, each averaged over the queries.

    >>> bias_and_variance([[1], [5]], truth=[0])  # the average fit is 3, and each is 2 from it
    (9.0, 4.0)
    """
    fits = checks.numbers(fits, "fits", hint="Bias and variance are measured for regression.")
    truth = checks.floats(truth, "truth")
    if truth.shape != fits.shape[1:]:
        raise ValueError(
            f"truth needs one number for each query, so the shape {fits.shape[1:]}; "
            f"got {truth.shape}."
        )

    average_fit = fits.mean(axis=0)
    squared_bias = np.mean((average_fit - truth) ** 2)
    variance = np.mean((fits - average_fit) ** 2)
    return float(squared_bias), float(variance)
