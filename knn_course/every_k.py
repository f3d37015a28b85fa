"""Predictions for many values of k from a single search, for choosing k (chapter: section 3.2).

The 3 nearest neighbors are the first 3 of the 50 nearest. So search once, at the largest k, and
let each smaller k use the start of the same list.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from . import voting
from ._support import checks, workload
from ._support.types import Array, Floats, Ints, Table


def predict(model: Any, Q: Table | None, ks: Sequence[int | None]) -> Array:
    """A row of a k-NN model's predictions for each k. Without Q, leave each example out in turn."""
    model._require_fit()
    m = len(model.y_)
    counts = [checks.neighbor_count(k, m - 1 if Q is None else m) for k in ks]
    if _finds_its_own_way(model):
        return np.array([_on_its_own(model, Q, k) for k in counts])
    is_plain_vote = hasattr(model, "classes_") and model._ignores_order()
    return _from_one_search(model, Q, counts, running_votes if is_plain_vote else from_the_start)


def shares(model: Any, Q: Table, ks: Sequence[int], label: Any) -> Floats:
    """A row for each k, with each query's share of the vote for one class."""

    def for_each_k(model: Any, distances: Floats, rows: Ints, ks: list[int]) -> Iterator[Array]:
        votes_for_it = model.y_[rows] == label
        for k in ks:
            weights = model.weigh(distances[:, :k])
            yield np.average(votes_for_it[:, :k], axis=1, weights=weights)

    counts = [checks.neighbor_count(k, len(model.y_)) for k in ks]
    return _from_one_search(model, Q, counts, for_each_k)


def _from_one_search(
    model: Any, Q: Table | None, counts: list[int], for_each_k: Callable[..., Iterator[Array]]
) -> Array:
    """Search at the largest k, and let `for_each_k` turn the neighbors into answers."""
    if len(counts) > 1 and not model.index_.is_exact:  # its 3 nearest need not be the first of 50
        return np.vstack([_from_one_search(model, Q, [k], for_each_k) for k in counts])

    rising = sorted(set(counts))
    index = model.index_
    search = index.among_others if Q is None else index.search
    queries = np.arange(len(model.y_)) if Q is None else index.space.queries(model._read(Q))
    classes = getattr(model, "classes_", [])

    def answer(some: Array) -> Array:
        distances, rows = search(some, rising[-1])
        distances = index.space.metric.report(distances)
        answers = dict(zip(rising, for_each_k(model, distances, rows, rising)))
        return np.array([answers[k] for k in counts]).T

    return workload.in_batches(answer, queries, rising[-1] + len(classes)).T


def from_the_start(model: Any, distances: Floats, rows: Ints, ks: list[int]) -> Iterator[Array]:
    """For each k, weigh and combine the first k neighbors."""
    for k in ks:
        weights = model.weigh(distances[:, :k])
        yield model.combine_targets(rows[:, :k], weights)


def running_votes(model: Any, distances: Floats, rows: Ints, ks: list[int]) -> Iterator[Array]:
    """The same for a plain vote, in which a larger k only adds its new voters to the count."""
    classes = model.classes_
    codes = model.codes_[rows]
    weights = model.weigh(distances)
    votes: Any = 0
    for counted, k in zip([0, *ks], ks):
        new = slice(counted, k)
        votes = votes + voting.tally(codes[:, new], weights[:, new], len(classes))
        yield classes[voting.winner(votes, codes[:, :k])]


def _finds_its_own_way(model: Any) -> bool:
    """Is this a subclass that has replaced a step which the shared search would pass by?"""
    steps = [getattr(model, name) for name in ("predict", "find", "kneighbors")]
    return not all(workload.is_ours(step) for step in steps)


def _on_its_own(model: Any, Q: Table | None, k: int) -> Array:
    if Q is None:
        raise ValueError(
            f"{type(model).__name__} predicts in its own way, so it needs queries. To leave one "
            "out, use validation.cross_predict(model, X, y, folds=len(y))."
        )
    model = copy.copy(model)
    model.k = k
    return model.predict(Q)
