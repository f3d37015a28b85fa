"""A measure that is asked for by name, as with `measure="recall", positive="ill"`."""

from typing import Any

import numpy as np

from .._support import checks, labels
from .._support.types import Array, Floats
from .errors import loss
from .measures import balanced_error, f1, precision, recall
from .roc import roc_curve

LABELS = {
    "error": "error rate",
    "balanced_error": "balanced error",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "roc_area": "area under the ROC curve",
}
OF_ONE_CLASS = {"precision": precision, "recall": recall, "f1": f1}


class Judge:
    """Applies one measure to a model's answers: its predictions, or for "roc_area" its shares.

    `y` holds all the targets, and `classes` says whether they are classes.
    """

    def __init__(self, measure: str, positive: Any, y: Array, classes: bool) -> None:
        label = checks.choice(measure, LABELS, "measure")
        if measure != "error" and not classes:
            raise ValueError(f"The measure {measure!r} is for classes, but y holds quantities.")
        self.measure, self.positive, self.classes = measure, positive, classes
        self.label = label if classes else "mean squared error"
        self.wants_shares = measure == "roc_area"
        self.higher_is_better = measure not in ("error", "balanced_error")
        if self.higher_is_better:
            labels.require_class(positive, y)
        self.class_count = len(np.unique(y)) if measure == "balanced_error" else 0

    def answers(self, fitted: Any, Q: Any) -> Array:
        """What the measure needs from a fitted model, for each row of Q."""
        if not self.wants_shares:
            return fitted.predict(Q)
        labels.require_shares(fitted)
        return fitted.predict_proba(Q)[:, fitted.classes_ == self.positive].sum(axis=1)

    def __call__(self, y: Array, answers: Array) -> Floats:
        """The measure for each row of `answers`, which has a column for each of y."""
        if self.measure == "error":
            return loss(y, answers, self.classes).mean(axis=1)
        return np.array([self._of_one(y, row) for row in answers])

    def of_a_fold(self, y: Array, answers: Array) -> Floats:
        """The same, but a fold that lacks a class has no balanced error to set beside others."""
        if self.class_count and len(np.unique(y)) < self.class_count:
            return np.full(len(answers), np.nan)
        return self(y, answers)

    def _of_one(self, y: Array, answers: Array) -> float:
        if self.measure == "balanced_error":
            return balanced_error(y, answers)
        is_positive = y == self.positive
        if self.measure in OF_ONE_CLASS:
            return OF_ONE_CLASS[self.measure](is_positive, answers == self.positive)
        has_both = 0 < is_positive.sum() < len(y)
        return roc_curve(is_positive, answers).area if has_both else np.nan
