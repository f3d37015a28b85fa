"""The sentences in which a study says what it did, and what could make its result mislead."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._support.types import Array
from ..datasets.reading.errors import count, listing
from ..scaling import Scaled
from ..validation import ErrorCurve, Split

RARE = 5  # a class with fewer rows cannot be both learned and tested
DISTANCES = {
    "mixed": "Distance is mixed, for words or missing cells; ranges are learned inside each fold.",
    "edit": "Distance is the number of edits between two strings.",
    "scaled": "Distance is Euclidean, on features standardized inside each fold.",
}


def method(
    model: Any, curve: ErrorCurve, splits: list[Split], total: int, classes: bool
) -> Iterator[str]:
    """How a table of `total` rows was studied."""
    train, test = map(len, splits[0])
    if train + test < total:
        yield f"A random {train + test:,} of the {total:,} rows were studied, to save time."
    yield DISTANCES["scaled" if isinstance(model, Scaled) else model.metric]
    choice = f"chose k = {curve.best_k}, from 1 to {curve.ks.max()}"
    if len(splits) == 1:
        yield f"{test:,} rows were held out. Cross-validation on the other {train:,} {choice}."
    else:
        yield f"Cross-validation on all {train + test} rows {choice}."
        yield f"Rows are few, so {len(splits)} parts were held out in turn, each with its own k."
    if curve.best_k == curve.ks.max() < train / 2:
        yield "That is the largest k tried, so a larger one might do better."
    guess = "commonest class" if classes else "mean"
    yield f"The baseline always predicts the {guess} of the training rows."


def cautions(X: Array, y: Array, splits: list[Split], classes: bool) -> Iterator[str]:
    """Reasons to trust the held-out error less."""
    values, counts = np.unique(y, return_counts=True)
    if classes and (rare := values[counts < RARE].tolist()):
        yield f"Caution: classes with under {RARE} rows are seldom predicted: {listing(rare)}."
    rows = X.reshape(len(X), -1)
    keys = map(repr, rows.tolist()) if X.dtype == object else (row.tobytes() for row in rows)
    examples, copies = list(zip(keys, y.tolist())), 0
    for train, test in splits:
        seen = {examples[i] for i in train}
        copies += sum(examples[i] in seen for i in test)
    if copies > sum(len(test) for _, test in splits) / 20:
        yield (
            f"Caution: the training rows hold exact copies of {count(copies, 'held-out row')}. "
            "If those were entered twice, the error is too low."
        )
