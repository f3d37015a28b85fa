"""Measuring error on rows that a model has not seen, and so choosing k (chapter: section 3.2).

The error is the share of wrong answers for classes, and the mean squared error for numbers.
Wherever `folds` is asked for, it may be

    a number      shuffled folds, stratified for classes; len(y) is leave-one-out
    splits        one (train, test) pair of row numbers, as from `hold_out`, or a list of them, as
                  from `group_folds` or `time_folds`
    a splitter    one of scikit-learn's, such as KFold(5)
"""

from .baseline import LinearRegressor
from .bias_variance import bias_and_variance, refits
from .by_class import ClassReport, class_report
from .by_fold import FoldErrors, error_by_fold
from .chances import Calibration, Votes, calibration, held_out_votes
from .choosing_k import ErrorCurve, error_by_k
from .confusion import ConfusionMatrix, confusion_matrix
from .errors import cross_error, cross_predict, error
from .groups_and_time import group_folds, time_folds
from .intervals import Share, share_with_interval
from .measures import balanced_error, f1, precision, recall
from .roc import RocCurve, roc_curve
from .splits import Split, hold_out, k_fold, leave_one_out

__all__ = [
    "ClassReport",
    "class_report",
    "FoldErrors",
    "error_by_fold",
    "Calibration",
    "Votes",
    "calibration",
    "held_out_votes",
    "group_folds",
    "time_folds",
    "Share",
    "share_with_interval",
    "balanced_error",
    "f1",
    "precision",
    "recall",
    "RocCurve",
    "roc_curve",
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
