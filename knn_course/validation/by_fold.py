"""Any model's error in each fold, and the standard error that their spread suggests."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support.display import Tabular, TextTable, show
from .._support.estimator import clone
from .._support.space import scoring
from .._support.types import Column, Floats, Seed, Table
from .errors import examples
from .judges import Judge
from .splits import Folds, splits_for


def standard_error(by_fold: Floats) -> Floats:
    """The standard deviation of the folds' errors, over the root of their number.

    It is a rough guide to how far other data would move the pooled error, and no more: the folds
    share training rows, so their errors are not independent. A fold in which the measure has no
    value is not counted.
    """
    if len(by_fold) < 2:
        raise ValueError(
            f"A standard error needs 2 or more folds; got {len(by_fold)}. Try folds=10."
        )
    known = np.ma.masked_invalid(by_fold)
    spread = known.std(axis=0, ddof=1)
    return np.ma.filled(spread / np.ma.sqrt(known.count(axis=0)), np.nan)


@dataclass(frozen=True, repr=False, eq=False)
class FoldErrors(Tabular):
    """A measure in each fold, and `pooled` over all the held-out rows."""

    by_fold: Floats
    pooled: float
    measure: str

    @property
    def standard_error(self) -> float:
        """A rough guide to how far other data would move `pooled`."""
        return float(standard_error(self.by_fold[:, None])[0])

    def table(self) -> TextTable:
        summary = f"All held-out rows: {show(self.pooled)}"
        if len(self.by_fold) > 1:
            summary += f", with a standard error of {self.standard_error:.2g}"
        return TextTable(["fold", self.measure], enumerate(self.by_fold, 1), below=f"{summary}.")


@scoring()
def error_by_fold(
    model: Any,
    X: Table,
    y: Column,
    folds: Folds = 10,
    seed: Seed = 0,
    measure: str = "error",
    positive: Any = 1,
) -> FoldErrors:
    """Cross-validation, fold by fold. `measure` and `positive` are as in `error_by_k`.

    >>> from knn_course import OneNN, datasets
    >>> iris = datasets.load("iris")
    >>> error_by_fold(OneNN(), iris.X, iris.y, folds=3)
    fold  error rate
       1        0.02
       2        0.06
       3        0.06
    All held-out rows: 0.04667, with a standard error of 0.013.
    """
    X, y, classes = examples(model, X, y)
    judge = Judge(measure, positive, y, classes)
    truths, answers = [], []
    for train, test in splits_for(folds, y, classes, seed):
        fitted = clone(model).fit(X[train], y[train])
        answers.append(np.array([judge.answers(fitted, X[test])]))
        truths.append(y[test])

    by_fold = np.concatenate(list(map(judge.of_a_fold, truths, answers)))
    (pooled,) = judge(np.concatenate(truths), np.hstack(answers))
    return FoldErrors(by_fold, float(pooled), judge.label)
