"""Input checks. They run once, where data enters, so that the mathematics can stay bare.

A few messages contain phrases that scikit-learn's estimator checks look for.
"""

import datetime
from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from . import frames
from .types import Array, Column, Floats, Table

T = TypeVar("T")
LARGEST = 1e300  # leaves room to subtract and add without overflow
DATES = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, np.timedelta64)
TEXT_HINT = " If each example is a text, embed it, or use metric=TfIdf() with no scaler or index."
MIXED_HINT = 'For nominal attributes or missing cells, use metric="mixed".'


def whole_number(value: Any, name: str, least: int = 1) -> int:
    """The value as an int, if it is a whole number no smaller than `least`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}; got {value!r}.")
    return int(value)


def seed(value: Any) -> None:
    """Refuse a seed that would not give the same draws each time that it is used. None is fine."""
    if value is not None:
        whole_number(value, "seed", least=0)


def positive(value: Any, name: str) -> float:
    """The value as a float, if it is a finite number above zero."""
    if not isinstance(value, Real) or not 0 < float(value) < np.inf:
        raise ValueError(f"{name} must be a finite number above 0; got {value!r}.")
    return float(value)


def neighbor_count(k: Any, m: int) -> int:
    """How many neighbors `k` asks for among m examples; None asks for all."""
    if m == 0:
        raise ValueError("There are no other examples to be neighbors: give at least 2 rows.")
    if k is None:
        return m
    if whole_number(k, "k") > m:
        raise ValueError(
            f"k={k} is more than the {m} sample(s) that can be neighbors. "
            "Lower k, or pass k=None to use them all."
        )
    return int(k)


def choice(value: Any, options: Mapping[str, T], name: str, otherwise: str = "") -> T:
    """The option that `value` names."""
    if not isinstance(value, str) or value not in options:
        known = ", ".join(map(repr, options))
        raise ValueError(f"{name} must be one of {known}{otherwise}; got {value!r}.")
    return options[value]


def is_missing(cell: Any) -> bool:
    """Is the cell None, NaN, or one of pandas' markers for a missing value?"""
    if isinstance(cell, float | np.floating):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def same_width(Q: Array, shape: tuple[int, ...], owner: str = "the search") -> None:
    """Refuse queries that have another number of features than a stored table of this shape."""
    if len(shape) > 1 and Q.shape[1:] != shape[1:]:  # strings and sets have no width to match
        given = Q.shape[1] if Q.ndim > 1 else "no rows of"
        raise ValueError(
            f"X has {given} features, but {owner} is expecting {shape[1]} features as input."
        )


def unmasked(values: Any) -> Any:
    """The values, with None for each masked one. NumPy would drop the mask without a word."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        return np.array(values.tolist(), dtype=object)
    if isinstance(values, list | tuple) and any(map(np.ma.isMaskedArray, values)):
        return [unmasked(row).tolist() if np.ma.is_masked(row) else row for row in values]
    return values


def table(X: Table, name: str = "X", dtype: type | None = None) -> Array:
    """X as a two-dimensional array with at least one row and one column."""
    if hasattr(X, "toarray"):
        raise TypeError(f"{name} is a sparse matrix; pass {name}.toarray() instead.")
    if isinstance(X, list | tuple):
        widths = {len(row) for row in X if isinstance(row, list | tuple | np.ndarray)}
        if len(widths) > 1:
            raise ValueError(f"The rows of {name} differ in length: {sorted(widths)}.")
    X = unmasked(X)
    array = frames.as_objects(X) if dtype is object or frames.hides_dates(X) else np.asarray(X)
    if array.ndim > 0 and len(array) == 0:
        raise ValueError(f"{name} has no rows; at least one example is needed.")
    if array.ndim != 2:
        are_texts = all(isinstance(cell, str) for cell in array.ravel()[:100].tolist())
        raise ValueError(
            f"{name} must be a table with one row per example, but its shape is {array.shape}. "
            "Reshape your data: [[1, 2, 3]] is one example, and [[1], [2], [3]] is one feature."
            + (TEXT_HINT if are_texts else "")
        )
    if array.shape[1] == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={array.shape}) while a minimum of 1 is required."
        )
    return array


def numbers(X: Table, name: str = "X", hint: str = MIXED_HINT) -> Floats:
    """X as a table of finite floats. It is not copied if it already is one."""
    array = floats(table(X, name), name, hint)
    if not isinstance(X, np.ndarray) and np.abs(array).max() >= 2**53:  # NumPy may have rounded
        _require_every_digit(frames.as_objects(X), array, name)
    return array


def floats(values: Any, name: str, hint: str = "") -> Floats:
    """An array of any shape as finite floats, in which integers cannot wrap around."""
    given = np.asarray(unmasked(values))
    if given.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    if holds_dates(given):
        raise ValueError(f"{name} holds dates or durations; convert them to numbers, such as days.")
    try:
        array = np.asarray(given, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} must hold numbers only ({error}). {hint}".strip()) from None
    largest = max(array.max(initial=0), -array.min(initial=0))
    if not largest <= LARGEST:
        place = np.argwhere(~(np.abs(array) <= LARGEST))[0].tolist()
        raise ValueError(
            f"{name}{place} is {array[tuple(place)]}, but NaN, inf and numbers beyond {LARGEST} "
            f"cannot be used. {hint}".strip()
        )
    if largest >= 2**53 and given.dtype.kind in "iuO":
        _require_every_digit(given, array, name)
    return array


def holds_dates(cells: Array) -> bool:
    """Is any cell a date, a time or a duration?"""
    kinds = set(map(type, cells.flat)) if cells.dtype == object else {cells.dtype.type}
    return any(issubclass(kind, DATES) for kind in kinds)


def _require_every_digit(given: Array, rounded: Floats, name: str) -> None:
    long = np.abs(rounded) >= 2**53
    pairs = zip(given[long].tolist(), rounded[long].tolist())
    if any(isinstance(exact, int) and exact != near for exact, near in pairs):
        raise ValueError(
            f"{name} holds integers too long for a float to keep every digit. Subtract an offset "
            f"first, or accept the rounding with {name}.astype(float)."
        )


def targets(y: Column, m: int | None = None) -> Array:
    """y as a flat array with a value for each of m examples: all text, or all numbers."""
    if y is None:
        raise ValueError("This requires y to be passed, but the target y is None.")
    array = np.asarray(unmasked(y), dtype=object if isinstance(y, list | tuple) else None)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"y must hold one value per example, but its shape is {array.shape}.")
    if m is not None and len(array) != m:
        raise ValueError(f"X has {m} rows but y has {len(array)} values; they must match.")
    if array.dtype.kind in "OT":
        array = _of_one_kind(array.tolist())
    if array.dtype.kind == "S":  # bytes would never equal the same label as text
        array = array.astype(str)
    if array.dtype.kind in "fc":
        floats(array, "y", "Drop the rows that have no target.")
    return array


def _of_one_kind(values: list[Any]) -> Array:
    """An array of the values, unless NumPy would have to turn 1 into "1" to make it."""
    kinds = set(map(type, values))
    if not all(issubclass(kind, str) for kind in kinds):
        for i, value in enumerate(values):
            if is_missing(value):
                raise ValueError(f"y[{i}] is missing (NaN). Drop the rows that have no target.")
            if isinstance(value, str) != isinstance(values[0], str):
                raise ValueError(f"y mixes text and numbers: {values[0]!r} and {value!r}.")
    return np.array(values)


def has_fractions(y: Array) -> bool:
    """Does y hold a number such as 2.5, which marks it as a quantity and not a class?"""
    return y.dtype.kind == "f" and bool((y != np.floor(y)).any())


def labels(y: Column, m: int | None = None) -> Array:
    """y as a flat array of class labels."""
    array = targets(y, m)
    if has_fractions(array):
        raise ValueError(
            "Unknown label type: y holds continuous values, not classes. "
            "To predict a number, use a regressor such as KNNRegressor."
        )
    return array


def quantities(y: Column, m: int | None = None) -> Floats:
    """y as a flat array of floats."""
    return floats(targets(y, m), "y", "To predict a class, use a classifier such as KNNClassifier.")


def comparable(y: Array, other: Array) -> None:
    """Refuse two sets of labels of which one is text and the other is numbers."""
    if len(y) and len(other) and (y.dtype.kind == "U") != (other.dtype.kind == "U"):
        first, second = y[:1].tolist()[0], other[:1].tolist()[0]
        raise ValueError(f"The labels mix text and numbers: {first!r} and {second!r}.")


def distances(values: Any) -> Floats:
    """The distances that a weight function is given, as an array."""
    array = np.asarray(values, dtype=float)
    if array.ndim == 0:
        raise ValueError(
            "Weights are relative to those of the other neighbors, so give a list of distances, "
            f"such as [0, {values}]."
        )
    return array


def weighted(targets: Array, weights: Any) -> Floats:
    """A weight for each target, 1 unless given. Many queries may share one row of targets."""
    if targets.ndim == 0 or targets.size == 0:
        raise ValueError("There is nothing to combine: give a list of at least one target.")
    if weights is None:
        return np.ones(targets.shape)
    weights = floats(weights, "weights")
    shared = weights.ndim == 2 and targets.shape == (1, weights.shape[1])
    one_each = shared or targets.shape == weights.shape
    if not one_each or weights.min() < 0 or not weights.max(axis=-1).all():
        raise ValueError("Give one weight per target: each 0 or more, and not all of them 0.")
    return weights


def is_table(x: Any) -> bool:
    """Is this a table of examples, and not one example?"""
    return (x.ndim if hasattr(x, "ndim") else np.asarray(x, dtype=object).ndim) > 1


def one_example(query: Any) -> Table:
    """A table with the query as its only row. The query may already be such a table."""
    if hasattr(query, "iloc") and query.ndim == 1:  # a row of a DataFrame
        return query.to_frame().T
    if not is_table(query):
        return [[query]] if isinstance(query, Real) else [query]
    if len(query) != 1:
        raise ValueError(f"Give one query at a time, such as X[0]; got {len(query)} rows.")
    return query
