"""Classifying by densities (chapter: section 3.6). Bayes' rule says

    P(c | q) = P(c) p(q | c) / p(q),    p(q | c) = count_c / (m_c volume),    P(c) = m_c / m

in which all but count_c / count cancels. That share of a window is the vote of the neighbors.
"""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from .. import voting
from .._support import checks
from .._support.estimator import Predictor, clone
from .._support.types import Array, Column, Floats, Table
from .._support.workload import few_at_a_time
from .estimators import Density


class DensityClassifier(Predictor):
    """Bayes' rule over estimated class densities. At a query, all classes share one window.

        KNNDensity(k)       gives KNNClassifier(k)
        KernelDensity(h)    gives KNNClassifier(None, weights=Gaussian(2 h²))

    `priors` maps each class to how common it is; by default, as common as in y. In an empty
    cell of a histogram the priors decide alone. A tie goes to the first class in sort order.

    >>> from knn_course.density import KNNDensity
    >>> X, y = [[1], [2], [4], [9]], ["cat", "dog", "dog", "cat"]
    >>> DensityClassifier(KNNDensity(k=3)).fit(X, y).predict_proba([[0]]).round(3)
    array([[0.333, 0.667]])
    """

    _estimator_type = "classifier"

    def __init__(self, density: Density, priors: Mapping[Any, float] | None = None) -> None:
        self.density = density
        self.priors = priors

    def fit(self, X: Table, y: Column) -> Self:
        """Fit the windows to all the examples, and note which class each example belongs to."""
        if not isinstance(self.density, Density):
            raise TypeError(f"density must be one such as KernelDensity(); got {self.density!r}.")
        density = clone(self.density).fit(X)
        labels = checks.labels(y, len(density.X_))
        classes, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        priors = sizes if self.priors is None else _in_order(self.priors, classes)
        self.density_ = density
        self.classes_, self.codes_, self.sizes_ = classes, codes, sizes
        self.priors_ = priors / priors.sum()
        self._note_fit(X, density.X_, y)
        return self

    @few_at_a_time
    def class_densities(self, Q: Table) -> Floats:
        """p(q | c): a row for each query, a column for each of `classes_`."""
        counts, log_volume = self.density_.window(Q, self.codes_)
        with np.errstate(over="ignore", divide="ignore", invalid="ignore"):
            return np.where(counts > 0, counts / self.sizes_ / np.exp(log_volume)[:, None], 0)

    @few_at_a_time
    def predict_proba(self, Q: Table) -> Floats:
        """P(c | q), by Bayes' rule. The volume is the same for every class, so it is left out."""
        counts, _ = self.density_.window(Q, self.codes_)
        joint = self.priors_ * counts / self.sizes_
        empty = ~joint.any(axis=1)
        joint[empty] = self.priors_
        return joint / joint.sum(axis=1, keepdims=True)

    @few_at_a_time
    def predict(self, Q: Table) -> Array:
        """The likeliest class for each row of Q."""
        best = voting.leaders(self.predict_proba(Q)).argmax(axis=1)
        return self.classes_[best]

    def _numbers_per_query(self) -> int:
        return self.density_._numbers_per_query() + len(self.classes_)


def _in_order(priors: Mapping[Any, float], classes: Array) -> Floats:
    """The priors as an array that follows `classes`."""
    labels = classes.tolist()
    if not isinstance(priors, Mapping) or set(priors) != set(labels):
        raise ValueError(f"priors must map each of the classes {labels} to a number; got {priors}.")
    return np.array([checks.positive(priors[c], f"The prior of {c!r}") for c in labels])
