"""Measuring error on rows that a model has not seen, and so choosing k (chapter: section 3.2).

The error is the share of wrong answers for classes, and the mean squared error for numbers.
Wherever `folds` is asked for, it may be

    a number      shuffled folds, stratified for classes; len(y) is leave-one-out
    splits        one (train, test) pair of row numbers, as from `hold_out`, or a list of them
    a splitter    one of scikit-learn's, such as KFold(5)
"""

from .baseline import LinearRegressor
from .bias_variance import bias_and_variance, refits
from .choosing_k import ErrorCurve, error_by_k
from .confusion import ConfusionMatrix, confusion_matrix
from .errors import cross_error, cross_predict, error
from .splits import Split, hold_out, k_fold, leave_one_out

__all__ = [
    "ConfusionMatrix",
    "ErrorCurve",
    "LinearRegressor",
    "Split",
    "bias_and_variance",
    "confusion_matrix",
    "cross_error",
    "cross_predict",
    "error",
    "error_by_k",
    "hold_out",
    "k_fold",
    "leave_one_out",
    "refits",
]
