"""The confusion matrix: which classes are mistaken for which."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support import labels
from .._support.display import Tabular, TextTable
from .._support.types import Array, Column, Ints


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionMatrix(Tabular):
    """`counts[i, j]` examples of class `classes[i]` were predicted to be `classes[j]`."""

    classes: Array
    counts: Ints

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.array(self.counts, dtype=dtype, copy=copy)

    def table(self) -> TextTable:
        rows = ([label, *row] for label, row in zip(self.classes, self.counts))
        return TextTable(["true \\ predicted", *self.classes], rows)


def confusion_matrix(y: Column, predicted: Column) -> ConfusionMatrix:
    """Count every pair of a true and a predicted class.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    true \\ predicted  cat  dog
                 cat    1    1
                 dog    0    1
    """
    y, predicted = labels.pairs(y, predicted)
    classes, codes = np.unique(np.concatenate([y, predicted]), return_inverse=True)
    counts = np.zeros((len(classes), len(classes)), dtype=np.intp)
    np.add.at(counts, (codes[: len(y)], codes[len(y) :]), 1)
    return ConfusionMatrix(classes, counts)
