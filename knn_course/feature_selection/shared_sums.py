"""Scoring all the candidates of a selection step at once, for k-NN under a p-norm.

Before its root is taken, a p-norm is a sum with one term for each column. So the sum over the
columns in use is made once, and a candidate only adds its own term, or takes it away:

    d(columns ± j)^p  =  d(columns)^p  ±  |q_j - x_j|^p

These sums only shortlist. The model's metric measures the shortlist, `rank` orders it, and the
model combines the neighbors, so the predictions are those of fitting it to each set of columns.
"""

from typing import Any

import numpy as np

from .. import distances
from .._blocks import CACHE, blocks
from .._support import checks
from .._support.estimator import clone
from .._support.types import Array, Floats, Ints, Table
from ..distances import Minkowski, SquaredEuclidean
from ..knn import KNN, KNNClassifier, KNNRegressor
from ..neighbors import MARGIN, kth_smallest, rank
from ..one_nn import OneNN
from ..scaling import SCALERS, Scaled
from ..shortlists.index import Crowded
from ..validation.splits import Split

MAX_PAIRS = 250_000  # of rows in a fold; beyond that, a search for each candidate is as fast
MAX_CELLS = 2**22  # of X, times the folds, each of which keeps a copy


def toggled(columns: list[int], j: int) -> list[int]:
    """The columns without j if they hold it, and otherwise with it.

    >>> toggled([4, 2], 7), toggled([4, 2], 4)
    ([4, 2, 7], [2])
    """
    return [c for c in columns if c != j] if j in columns else [*columns, j]


def prepare(model: Any, X: Table, y: Array, splits: list[Split]) -> list["Fold"]:
    """The folds, ready to predict; or none, if this method does not suit the model or the data."""
    scaler = None
    if type(model) is Scaled and isinstance(model.scaler, str) and model.scaler in SCALERS:
        model, scaler = model.model, SCALERS[model.scaler]
    if type(model) is OneNN:
        kind = KNNClassifier if model.predicts_classes(y) else KNNRegressor
        model = kind(k=1, metric=model.metric, search=model.search)
    if type(model) not in (KNNClassifier, KNNRegressor) or model.search not in ("auto", "brute"):
        return []
    metric: Any = distances.resolve(model.metric)
    if type(metric) not in (Minkowski, SquaredEuclidean) or metric.weights:
        return []
    small = all(0 < len(train) * len(test) <= MAX_PAIRS for train, test in splits)
    if not (1 <= metric.p < np.inf and small and X.size * len(splits) <= MAX_CELLS):
        return []
    return [Fold(clone(model), scaler, X, y, split) for split in splits]


class Fold:
    """One split, with a model that holds its training targets."""

    def __init__(self, model: KNN, scaler: Any, X: Floats, y: Array, split: Split) -> None:
        self.train, self.test = split
        self.X, self.scaler = X, scaler
        self.model = model.fit(X[self.train], y[self.train])
        self.metric: Any = distances.resolve(model.metric)
        self.k = checks.neighbor_count(model.k, len(self.train))

    def predict(self, columns: list[int], candidates: list[int]) -> Array:
        """For each candidate added or dropped, a row of predictions for the held-out examples."""
        subsets = np.array([toggled(columns, j) for j in candidates])
        points = self._scaled(alone=subsets.shape[1] == 1)
        Q, X = points[self.test], points[self.train]
        shortlist = Shortlist(self.metric, Q, X, columns, self.k)
        parts: list[Array] = []
        for part in blocks(len(candidates), CACHE // (len(Q) * self.k)):
            pairs = []
            for place, (j, subset) in enumerate(zip(candidates[part], subsets[part])):
                queries, rows = shortlist.pairs(j)
                measured = self._measure(Q[:, subset], X[:, subset], queries, rows)
                pairs.append((queries + place * len(Q), rows, measured))  # all go into one sort
            queries, rows, measured = map(np.concatenate, zip(*pairs))
            near, rows = rank(queries, rows, measured, self.k)
            parts += self.model._combine(self.metric.report(near), rows, [self.k])
        return np.concatenate(parts).reshape(len(candidates), len(Q))

    def _measure(self, Q: Floats, X: Floats, queries: Ints, rows: Ints) -> Floats:
        parts = blocks(len(rows), CACHE // X.shape[1])
        return np.concatenate(
            [self.metric.between(Q.take(queries[p], 0), X.take(rows[p], 0)) for p in parts]
        )

    def _scaled(self, alone: bool) -> Floats:
        """All rows on the training rows' scale. NumPy rounds the mean of a lone column
        differently, so for sets of one column, each is scaled alone."""
        if self.scaler is None:
            return self.X
        tables = np.hsplit(self.X, self.X.shape[1] if alone else 1)
        return np.hstack([self.scaler().fit(X[self.train]).transform(X) for X in tables])


class Shortlist:
    """The sums over the columns in use, from which each candidate's near pairs are picked."""

    def __init__(self, metric: Minkowski, Q: Floats, X: Floats, columns: list[int], k: int) -> None:
        self.metric, self.columns, self.k = metric, columns, k
        self.Q, self.X = Q.T.copy(), X.T.copy()
        self.sums = sum(map(self._terms, columns), np.zeros((len(X), len(Q))))
        # Taking a term away can leave a rounding error in proportion to the whole sum.
        self.slack = 4 * len(columns) * np.finfo(float).eps * self.sums.max(axis=0)

    def _terms(self, j: int) -> Floats:
        """Column j's term, for each training row (down) and each query (across)."""
        with np.errstate(over="raise", under="raise"):
            return self.metric._total(self.Q[j, None, :, None], self.X[j, :, None, None])

    def pairs(self, j: int) -> tuple[Ints, Ints]:
        """Pairs (query, row) that include every query's k nearest, once column j is toggled."""
        terms = self._terms(j)
        sums = (np.subtract if j in self.columns else np.add)(self.sums, terms, out=terms)
        m, count = sums.shape
        # The minima of separate groups of rows belong to separate rows, so k rows reach the k-th.
        groups = min(m, 8 * self.k)
        minima = sums[: m - m % groups].reshape(-1, groups, count).min(axis=0)
        limits = (kth_smallest(minima.T, self.k) + self.slack) * MARGIN**self.metric.p
        hits = np.flatnonzero(sums <= limits)
        if len(hits) > count * (4 * self.k + 30):
            raise Crowded  # with so many ties, a search that sets copies aside is faster
        rows = hits // count
        return hits - rows * count, rows
