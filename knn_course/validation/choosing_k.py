"""The training and the validation error at every k (chapter: section 3.2)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import every_k
from .._support import checks
from .._support.display import Tabular, TextTable
from .._support.estimator import clone
from .._support.space import scoring
from .._support.types import Array, Column, Floats, Ints, Seed, Table
from ..costs import KNNWithCosts
from ..knn import KNN, KNNClassifier, KNNRegressor
from ..neighbors import TIE
from ..scaling import Scaled
from .by_fold import standard_error
from .errors import examples, is_one_search, loss
from .judges import Judge
from .splits import Folds, splits_for


def error_by_k(
    model: Any,
    X: Table,
    y: Column,
    ks: Iterable[int],
    folds: Folds = 10,
    seed: Seed = 0,
    measure: str = "error",
    positive: Any = 1,
) -> "ErrorCurve":
    """The errors of a k-NN model, perhaps `Scaled`, at every k, from one search per fold.

    The validation error pools all held-out rows. The training error is that of one model, fitted
    to and tested on all the rows that any split trains on.

    For classes, `measure` may also be "balanced_error"; or "precision", "recall", "f1" or
    "roc_area", which are about the `positive` class, and are better the higher they are.

    >>> from knn_course import KNNClassifier, datasets
    >>> iris = datasets.load("iris")
    >>> error_by_k(KNNClassifier(), iris.X, iris.y, ks=[1, 15], folds=150)
     k  training error rate  validation error rate
     1                    0                   0.04
    15              0.01333                0.02667
    The best k is 15.
    """
    if not isinstance(_inside(clone(model)), KNN):
        raise TypeError(
            f"error_by_k needs a KNNClassifier or KNNRegressor, or one in Scaled: {model}"
        )
    ks = [checks.whole_number(k, "k") for k in ks] if isinstance(ks, Iterable) else []
    if not ks:
        raise ValueError("ks must list at least one k, such as range(1, 26).")
    X, y, classes = examples(model, X, y)
    judge = Judge(measure, positive, y, classes)

    if measure == "error" and is_one_search(model, folds, len(y)):
        trained = np.ones(len(y), dtype=bool)
        by_fold = loss(y, _answers(model, X, y, None, ks, judge), classes).T  # each row is a fold
        validation = by_fold.mean(axis=0)
    else:
        trained = np.zeros(len(y), dtype=bool)
        truths, answers = [], []
        for train, test in splits_for(folds, y, classes, seed):
            answers.append(_answers(model, X[train], y[train], X[test], ks, judge))
            truths.append(y[test])
            trained[train] = True
        by_fold = np.array(list(map(judge.of_a_fold, truths, answers)))
        validation = judge(np.concatenate(truths), np.hstack(answers))
    if np.isnan(validation).all():
        raise ValueError(
            f"The {judge.label} has no value at any k, since too few held-out rows are "
            f"{positive!r}, or are predicted to be. Try smaller values of k, or other folds."
        )

    X, y = X[np.flatnonzero(trained)], y[trained]
    training = judge(y, _answers(model, X, y, X, ks, judge))
    curves = np.array(ks), training, validation
    return ErrorCurve(*curves, judge.label, by_fold, judge.higher_is_better)


@scoring()
def _answers(model: Any, X: Table, y: Array, Q: Table | None, ks: list[int], judge: Judge) -> Array:
    """A row of answers for each k, by copies of the model that are fitted to X and y."""
    known = (KNNClassifier, KNNRegressor, KNNWithCosts, Scaled)
    if type(model) not in known or type(_inside(model)) not in known:  # a subclass may do anything
        return np.array([judge.answers(with_k(model, k).fit(X, y), Q) for k in ks])

    fitted = with_k(model, 1).fit(X, y)
    if not judge.wants_shares:
        return fitted.predict_each_k(Q, ks)
    if isinstance(fitted, Scaled):
        fitted, Q = fitted.model_, fitted.prepare(Q)
    return every_k.shares(fitted, Q, ks, judge.positive)


def with_k(model: Any, k: int) -> Any:
    """An unfitted copy of a k-NN model, scaled or not, that uses k neighbors."""
    model = clone(model)
    _inside(model).k = k
    return model


def _inside(model: Any) -> Any:
    return model.model if isinstance(model, Scaled) else model


@dataclass(frozen=True, repr=False, eq=False)
class ErrorCurve(Tabular):
    """The error at each k: on the rows trained on, and on the rows held out.

    `by_fold` has a row for each fold and a column for each k. `validation` pools the held-out
    rows, so for plain errors it is the mean of each column, with the folds weighted by their sizes.
    """

    ks: Ints
    train: Floats
    validation: Floats
    measure: str
    by_fold: Floats = field(default_factory=lambda: np.empty((0, 0)))
    higher_is_better: bool = False

    @property
    def standard_error(self) -> Floats:
        """At each k, a rough guide to how far other data would move the validation error."""
        return standard_error(self.by_fold)

    @property
    def best_k(self) -> int:
        """The k with the best validation error; among equals the largest, as it is smoothest."""
        pick = np.nanmax if self.higher_is_better else np.nanmin
        is_best = np.isclose(self.validation, pick(self.validation), rtol=TIE, atol=0)
        return int(self.ks[is_best].max())

    def table(self) -> TextTable:
        header = ["k", f"training {self.measure}", f"validation {self.measure}"]
        rows = zip(self.ks, self.train, self.validation)
        return TextTable(header, rows, below=f"The best k is {self.best_k}.")
