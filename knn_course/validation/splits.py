"""Ways to split examples into a part to train on and a part to test on (chapter: section 3.2).

Rows are always shuffled, since files often come sorted by class. With `stratify=y`, every part
also gets its share of every class.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._support import checks
from .._support.types import Column, Ints, Seed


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
    return _holding(deck[(2 * np.arange(count) + 1) * m // (2 * count)], m)  # evenly spaced cards


def k_fold(m: int, folds: int = 10, stratify: Column = None, seed: Seed = 0) -> list[Split]:
    """One split per fold, such that each of m rows is held out exactly once.

    >>> [len(test) for train, test in k_fold(10, folds=3)]
    [4, 3, 3]
    """
    deck = _shuffled(m, stratify, seed)
    if checks.whole_number(folds, "folds", least=2) > m:
        raise ValueError(f"folds={folds} is more than the {m} rows; use at most {m}.")
    return [_holding(deck[fold::folds], m) for fold in range(folds)]  # dealt out like cards


def leave_one_out(m: int) -> Iterator[Split]:
    """The m splits that each hold out one row.

    >>> next(leave_one_out(3))
    Split(train=array([1, 2]), test=array([0]))
    """
    return (_holding(np.array([i]), m) for i in range(_row_count(m)))


def _shuffled(m: int, stratify: Column, seed: Seed) -> Ints:
    """The rows in random order, but class by class if there are classes."""
    deck = np.random.default_rng(seed).permutation(_row_count(m))
    if stratify is None:
        return deck
    # Classes are taken in order of appearance, so that renaming them changes no split.
    _, first, codes = np.unique(checks.labels(stratify, m), True, True)
    return deck[np.argsort(first[codes][deck], kind="stable")]


def _row_count(m: int) -> int:
    if hasattr(m, "__len__"):
        raise TypeError("Pass the number of rows, len(X), and not the rows themselves.")
    return checks.whole_number(m, "The number of rows", least=2)


def _holding(test: Ints, m: int) -> Split:
    held = np.zeros(m, dtype=bool)
    held[test] = True
    return Split(np.flatnonzero(~held), np.flatnonzero(held))
