"""How much work a call is, and what follows from that. This is the one door to `fast/`.

Small work runs the topic modules' code as it stands, and never loads `fast/`. Large work is cut
into batches, so that memory stays bounded. It goes to `fast/` only if every part of it is exactly
one of the package's own, since a user's function or subclass must be what runs.
"""

import math
from collections.abc import Callable, Mapping
from functools import wraps
from importlib import import_module
from numbers import Number
from typing import TYPE_CHECKING, Any

import numpy as np

from .types import Array, Floats, Ints, Table

if TYPE_CHECKING:
    from .metric import Metric

SMALL_WORK = 600_000  # steps of a few nanoseconds; every iris against every other takes 525,000
SMALL_TABLE = 20_000  # cells; to sort more for a single query is slow
BATCH = 2**21  # the numbers in the largest array of one batch


def fast() -> Any:
    """The package `fast`, loaded when it is first needed."""
    return import_module("knn_course.fast")


def is_large(Q: Array, X: Array) -> bool:
    """Would anyone feel the wait, if the plain code compared each of Q with each of X?"""
    if X.size > SMALL_TABLE:
        return True
    if X.ndim == 1 and isinstance(X[0], str):  # edit distance takes Python a step per two letters
        return 50 * sum(map(len, Q), len(Q)) * sum(map(len, X), len(X)) > SMALL_WORK
    if X.ndim == 1 and isinstance(X[0], dict):  # and tf-idf a step for each word of each pair
        return 20 * sum(map(len, Q), len(Q)) * len(X) > SMALL_WORK
    return len(Q) * (X.size + 16 * len(X) + 500) > SMALL_WORK


def all_pairs(metric: "Metric", A: Array, B: Array) -> Floats:
    """The matrix of distances from every point of A to every point of B."""
    if metric.built_in and is_large(A, B):
        return fast().all_pairs(metric, A, B)
    A, B = by_feature(A), by_feature(B)
    return in_batches(lambda some: metric.measure(some[:, None], B[None]), A, B.size)


def without_spare_copies(Q: Array, X: Array, k: int) -> Ints | None:
    """If X has masses of identical rows: the rows that can be among anyone's k nearest."""
    if len(Q) > 16 and is_large(Q, X) and (copies := fast().Copies(X)).are_many(k):
        return copies.first(k)
    return None


def widest_directions(centered: Floats, columns: Ints, count: int) -> tuple[Floats, Floats] | None:
    """If the table is large, and a shortcut is safe: its principal directions and spreads."""
    if centered.size * min(centered.shape) > SMALL_WORK:
        return fast().widest_directions(centered, columns, count)
    return None


def summed(function: Callable[[Array], Any], items: Array, size_each: int) -> Any:
    """function(items), for a function that returns a tuple of sums over the items, and holds
    `size_each` numbers for each. The batches are small enough to stay in the cache."""
    size = max(32, 2**16 // size_each)
    totals = function(items[:size])
    for start in range(size, len(items), size):
        parts = function(items[start : start + size])
        totals = tuple(total + part for total, part in zip(totals, parts))
    return totals


def by_feature(points: Array) -> Array:
    """Short rows, stored a feature at a time: NumPy then sums them sooner, to the same bits."""
    return np.asfortranarray(points) if points.shape[-1] < 8 else points


def in_batches(
    function: Callable[[Array], Any], items: Array, size_each: int, threaded: bool = False
) -> Any:
    """function(items), for a function that treats each item apart and holds `size_each` numbers
    for it. It returns an array with a row for each item, or a tuple of such arrays.

    Only the package's own code may be `threaded`: a user's may keep a state.
    """
    if len(items) * size_each <= (SMALL_WORK if threaded else BATCH):
        return function(items)
    size = max(1, (fast().CACHE if threaded else BATCH) // size_each)
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    results = fast().run(function, batches) if threaded else list(map(function, batches))
    if isinstance(results[0], tuple):
        return tuple(map(np.concatenate, zip(*results)))
    return np.concatenate(results)


def is_ours(part: Any) -> bool:
    """Is this a plain value, or an object that is exactly the package's own?"""
    if part is None or isinstance(part, str | Number | Mapping):
        return True
    home = getattr(part, "__module__", None) or ""
    return home.startswith("knn_course.") and getattr(part, "built_in", True)


def is_all_ours(model: Any) -> bool:
    """Does that hold for a model, and for each of its settings?"""
    return is_ours(model) and all(map(is_ours, model.get_params().values()))


def few_at_a_time(method: Callable[[Any, Array], Any]) -> Callable[[Any, Table], Any]:
    """Check the queries, and give them to a model's method in batches that fit in memory."""

    @wraps(method)
    def batched(self: Any, Q: Table) -> Any:
        rows, size_each = self._read(Q), self._numbers_per_query()
        if len(rows) * size_each <= SMALL_WORK:
            return method(self, rows)
        if hasattr(self, "index_"):
            self.index_.space.queries(rows)  # so that a bad row is named by its place among all
        # A search of a large table has threads of its own, and wants large batches.
        no_search = size_each >= self._shape[0] or math.prod(self._shape) <= SMALL_TABLE
        threaded = no_search and rows.ndim == 2 and is_all_ours(self)
        return in_batches(lambda some: method(self, some), rows, size_each, threaded)

    return batched


def with_shortcut(method: Callable[[Any, Array], Floats]) -> Callable[[Any, Table], Floats]:
    """Check the queries. For large work, first ask the batch form that `fast/` has for this exact
    class of model, if any. The method gets the queries at which that is unsure, and says NaN."""

    @wraps(method)
    def answer(self: Any, Q: Table) -> Floats:
        rows = self._read(Q)
        if not is_large(rows, self.X_) or type(self) not in fast().SHORTCUTS:
            return method(self, rows)
        answers = fast().SHORTCUTS[type(self)](self, rows)
        if (unsure := ~np.isfinite(answers)).any():
            answers[unsure] = method(self, rows[unsure])
        return answers

    return answer
