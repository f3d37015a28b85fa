"""Experiments on editing rules: how many examples each keeps, and what that costs in accuracy.

A rule is any function of X and y that returns the numbers of the rows to keep. Many rules depend
on the order of the rows, so each is tried on several shuffles.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from ._support import checks
from ._support.display import Tabular, TextTable
from ._support.estimator import accuracy
from ._support.types import Array, Column, Floats, Ints, Seed, Table
from .distances import MetricLike, resolve
from .editing import Examples
from .neighbors import Index

Rule = Callable[[Array, Array], Ints]


@dataclass(frozen=True, repr=False, eq=False)
class Trials(Tabular):
    """For each rule, the number of rows kept and the test accuracy, in each order."""

    sizes: dict[str, Ints]
    accuracies: dict[str, Floats]

    def table(self) -> TextTable:
        rows = []
        for name, size in self.sizes.items():
            right = self.accuracies[name]
            sizes = f"{size.mean():.0f}", f"{size.min()} to {size.max()}"
            accuracies = f"{right.mean():.1%}", f"{right.min():.1%} to {right.max():.1%}"
            rows.append([name, *sizes, *accuracies])
        return TextTable(["rule", "rows kept", "range", "test accuracy", "range"], rows)


def compare(
    rules: Mapping[str, Rule],
    X: Table,
    y: Column,
    test: tuple[Table, Column],
    orders: int = 10,
    metric: MetricLike = "euclidean",
    seed: Seed = 0,
) -> Trials:
    """Edit shuffles of X and y by each rule, and score 1-NN under `metric` on the `test` pair.

    >>> from knn_course.editing import condense
    >>> compare({"condense": condense}, [[0], [1], [8], [9]], list("aabb"), ([[2]], ["a"]))
        rule  rows kept   range  test accuracy             range
    condense          2  2 to 2         100.0%  100.0% to 100.0%
    """
    examples = Examples(X, y, 1, metric)
    X, y = resolve(metric).read(X), checks.labels(y)
    Q = examples.space.encode(test[0])
    truth = checks.labels(test[1], len(Q))
    rng = np.random.default_rng(seed)
    shuffles = [rng.permutation(len(y)) for _ in range(checks.whole_number(orders, "orders"))]

    def accuracy_of(kept: Ints) -> float:
        _, places = Index(examples.space.take(kept)).search(Q, 1)
        return accuracy(truth, y[kept[places[:, 0]]])

    sizes, accuracies = {}, {}
    for name, rule in rules.items():
        results = [order[rule(X[order], y[order])] for order in shuffles]
        sizes[name] = np.array([len(kept) for kept in results])
        if not sizes[name].all():
            raise ValueError(f"The rule {name!r} kept no rows, so nothing can be predicted.")
        accuracies[name] = np.array([accuracy_of(kept) for kept in results])
    return Trials(sizes, accuracies)


def with_label_noise(y: Column, share: float, seed: Seed = 0) -> Array:
    """A copy of y in which this share of the labels, picked at random, is of a wrong class.

    >>> print(with_label_noise(["a", "b", "b"], share=1))
    ['b' 'a' 'a']
    """
    classes, codes = np.unique(checks.labels(y), return_inverse=True)
    if share != 0 and checks.positive(share, "share") > 1:
        raise ValueError(f"share must lie between 0 and 1; got {share}.")
    if len(classes) < 2:
        raise ValueError("To make a label wrong, y must hold at least two classes.")
    (rng,) = np.random.default_rng(seed).spawn(1)  # apart from data generated with the same seed
    rows = rng.permutation(len(codes))[: round(share * len(codes))]
    codes[rows] += rng.integers(1, len(classes), len(rows))
    return classes[codes % len(classes)]
