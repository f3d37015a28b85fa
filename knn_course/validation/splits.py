"""Ways to split examples into a part to train on and a part to test on (chapter: section 3.2).

Rows are always shuffled, since files often come sorted by class. With `stratify=y`, every part
also gets its share of every class.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .._support import checks
from .._support.types import Array, Column, Ints, Seed

Folds = Any  # a number, a (train, test) pair, a list of pairs, or a splitter of scikit-learn's


class Split(NamedTuple):
    """Row numbers: those to train on, and those held out."""

    train: Ints
    test: Ints


def hold_out(m: int, test_share: float = 0.3, stratify: Column = None, seed: Seed = 0) -> Split:
    """One split of m rows, with about `test_share` of them held out.

    >>> train, test = hold_out(10, test_share=0.2)
    >>> len(train), len(test)
    (8, 2)
    """
    deck = _shuffled(m, stratify, seed)
    count = round(checks.positive(test_share, "test_share") * m)
    if not 0 < count < m:
        raise ValueError(f"test_share={test_share} of {m} rows leaves one of the two parts empty.")
    evenly_spaced = (2 * np.arange(count, dtype=np.int64) + 1) * m // (2 * count)
    return holding(deck[evenly_spaced], m)


def k_fold(m: int, folds: int = 10, stratify: Column = None, seed: Seed = 0) -> list[Split]:
    """One split per fold, such that each of m rows is held out exactly once.

    >>> [len(test) for train, test in k_fold(10, folds=3)]
    [4, 3, 3]
    """
    deck = _shuffled(m, stratify, seed)
    if checks.whole_number(folds, "folds", least=2) > m:
        raise ValueError(f"folds={folds} is more than the {m} rows; use at most {m}.")
    hands = [deck[fold::folds] for fold in range(folds)]  # dealt out like cards
    return [holding(hand, m) for hand in hands]


def leave_one_out(m: int) -> Iterator[Split]:
    """The m splits that each hold out one row.

    >>> next(leave_one_out(3))
    Split(train=array([1, 2]), test=array([0]))
    """
    return (holding(np.array([i]), m) for i in range(_row_count(m)))


def splits_for(folds: Folds, y: Array, classes: bool, seed: Seed) -> Iterator[Split]:
    """The splits that `folds` stands for."""
    m = len(y)
    if isinstance(folds, type):
        raise TypeError(f"Pass a splitter, not its class: write {folds.__name__}(...).")
    if is_leave_one_out(folds, m):
        return leave_one_out(m)
    if isinstance(folds, str) or not (isinstance(folds, Iterable) or hasattr(folds, "split")):
        count = checks.whole_number(folds, "folds", least=2)
        return iter(k_fold(m, count, y if classes else None, seed))
    if hasattr(folds, "split"):  # scikit-learn's splitters need only the number of rows of X
        return _checked(folds.split(np.zeros((m, 1)), y), m)
    return _checked([folds] if _is_one_pair(folds) else folds, m)


def is_leave_one_out(folds: Folds, m: int) -> bool:
    """Does `folds` ask for as many folds as there are rows?"""
    return isinstance(folds, int | np.integer) and int(folds) == m > 1


def _is_one_pair(folds: Folds) -> bool:
    """Is this (train, test) itself, and not a list of two such pairs?"""
    if not isinstance(folds, list | tuple | np.ndarray) or len(folds) != 2:
        return False
    return np.ndim(next(iter(folds[0]), 0)) == 0


def _checked(pairs: Iterable[Any], m: int) -> Iterator[Split]:
    rows, split = np.arange(m), None
    for train, test in pairs:
        split = Split(rows[train], rows[test])
        if np.bincount(split.train, minlength=m)[split.test].any():
            raise ValueError("A split tests on rows that it also trains on, which hides errors.")
        yield split
    if split is None:
        raise ValueError("folds holds no splits. (A generator can be used only once.)")


def _shuffled(m: int, stratify: Column, seed: Seed) -> Ints:
    """The rows in random order, but class by class if there are classes."""
    deck = np.random.default_rng(seed).permutation(_row_count(m))
    if stratify is None:
        return deck
    # Classes are taken in order of appearance, so that renaming them changes no split.
    labels = checks.labels(stratify, m)
    _, first_rows, codes = np.unique(labels, return_index=True, return_inverse=True)
    class_order = first_rows[codes[deck]]
    return deck[np.argsort(class_order, kind="stable")]


def _row_count(m: int) -> int:
    if hasattr(m, "__len__"):
        raise TypeError("Pass the number of rows, len(X), and not the rows themselves.")
    return checks.whole_number(m, "The number of rows", least=2)


def holding(test: Ints, m: int) -> Split:
    """The split that holds out these rows, and trains on the rest."""
    held = np.zeros(m, dtype=bool)
    held[test] = True
    return Split(np.flatnonzero(~held), np.flatnonzero(held))
