"""The sentences in which a study says what it did, and what could make its result mislead."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._support.types import Array, Ints
from ..datasets.reading.errors import count, listing
from ..scaling import Scaled
from ..validation import ClassReport, ErrorCurve, Split

RARE = 5  # a class with fewer rows cannot be both learned and tested
DISTANCES = {
    "mixed": "Distance is mixed, for words or missing cells; ranges are learned inside each fold.",
    "edit": "Distance is the number of edits between two strings.",
    "scaled": "Distance is Euclidean, on features standardized inside each fold.",
}


def sample(studied: int, total: int) -> Iterator[str]:
    """That only some rows are studied, if so."""
    if studied < total:
        yield f"A random {studied:,} of the {total:,} rows are studied, to save time."


def measure(name: str, reason: str) -> Iterator[str]:
    """That the measure is not the usual one, if so."""
    if name == "balanced_error":
        yield f"The measure is the balanced error, {reason}."
        yield "So every class counts the same, both in the error and in the vote."


def distance(model: Any) -> str:
    """How the model measures."""
    return DISTANCES["scaled" if isinstance(model, Scaled) else model.metric]


def unknown(rows: int, name: str) -> Iterator[str]:
    """That some rows cannot be put on either side of a split, if so."""
    if rows:
        yield f"Left out {count(rows, 'row')} with no {name!r}."


def at_random(dates: list[str]) -> Iterator[str]:
    """How independent rows are split, and which columns hint that they are not."""
    yield "Rows are split at random. If they come in groups or in time order, set group or time."
    for name in dates[:1]:
        yield f"Caution: {name!r} holds dates. To predict later rows, set time to it."


def by_group(name: str, groups: int, was_asked: bool) -> Iterator[str]:
    """How rows in groups are split."""
    yield f"Rows are split by {name!r}, into {groups:,} groups. It is not used as a feature."
    if not was_asked:
        yield "To split at random instead, turn group off."


def by_time(name: str | None) -> Iterator[str]:
    """How rows in time order are split."""
    clock = f"{name!r}, which is not used as a feature" if name else "their order in the table"
    yield f"Rows are predicted from earlier ones, going by {clock}."
    yield "Rows near in time tend to agree, so any interval rests on up to 10 stretches of time."


def method(curve: ErrorCurve, splits: list[Split], classes: bool) -> Iterator[str]:
    """Which rows were tested, and how k was chosen."""
    train, test = map(len, splits[0])
    choice = f"chose k = {curve.best_k}, from 1 to {curve.ks.max()}"
    if len(splits) == 1:
        yield f"{test:,} rows were held out. Cross-validation on the other {train:,} {choice}."
    else:
        yield f"Cross-validation on all {train + test:,} rows {choice}."
        yield (
            f"One test would tell too little, so {len(splits)} parts were held out in turn, "
            "each with its own k."
        )
    if curve.best_k == curve.ks.max() < train / 2:
        yield "That is the largest k tried, so a larger one might do better."
    guess = "commonest class" if classes else "mean"
    yield f"The baseline always predicts the {guess} of the training rows."


def small_classes(y: Array, groups: Ints | None) -> Iterator[str]:
    """The classes that have too few rows, or occur in too few groups."""
    units = np.arange(len(y)) if groups is None else groups
    sizes = Counter(label for label, _ in set(zip(y.tolist(), units.tolist())))
    if small := sorted(label for label, size in sizes.items() if size < RARE):
        few = f"under {RARE} {'rows' if groups is None else 'groups'}"
        yield f"Caution: classes with {few} are too small to judge: {listing(small)}."


def hidden_groups(names: list[str]) -> Iterator[str]:
    """The columns that may name groups, which a random split has torn apart."""
    if names:
        yield (
            "Caution: most held-out rows have the same value as their nearest neighbor in: "
            f"{listing(names, 6)}. If real use brings new values there, the error is too low: "
            "set group to that column."
        )


def copies(X: Array, y: Array, splits: list[Split]) -> Iterator[str]:
    """That many held-out rows are also training rows, if so."""
    rows = X.reshape(len(X), -1)
    keys = map(repr, rows.tolist()) if X.dtype == object else (row.tobytes() for row in rows)
    examples, copied = list(zip(keys, y.tolist())), 0
    for train, test in splits:
        seen = {examples[i] for i in train}
        copied += sum(examples[i] in seen for i in test)
    if copied > sum(len(test) for _, test in splits) / 20:
        yield (
            f"Caution: the training rows hold exact copies of {count(copied, 'held-out row')}. "
            "If those were entered twice, the error is too low."
        )


def on_the_classes(report: ClassReport, classes: Array) -> Iterator[str]:
    """Those of the table's classes on which k-NN was not tested, or fails."""
    tested = sum(report.rows.values())
    faults: dict[str, list[Any]] = {}
    for label in classes.tolist():
        size = report.rows.get(label, 0)
        if size == 0:
            fault = "no held-out row tested k-NN on"
        elif report.found[label] == 0:
            fault = "k-NN never found"
        elif report.found[label] < size / 2:
            fault = "k-NN missed most rows of"
        elif report.precision[label].low <= size / tested <= 0.5:
            fault = "a guess might do as well as k-NN at finding"
        else:
            continue
        faults.setdefault(fault, []).append(label)
    for fault, labels in faults.items():
        yield f"Caution: {fault} the class{'es' if len(labels) > 1 else ''} {listing(labels)}."
