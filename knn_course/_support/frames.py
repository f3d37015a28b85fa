"""DataFrames, of pandas and of polars, handled without importing either."""

from typing import Any

import numpy as np

from .types import Array, Table


def column_labels(X: Table) -> list[Any]:
    """What a DataFrame calls its columns, be it names or numbers. Other tables have no labels."""
    return list(getattr(X, "columns", []))


def column_names(X: Table) -> list[str] | None:
    """A DataFrame's column names; None for a table without any."""
    return column_labels(X) if _all_text(column_labels(X)) else None


def _all_text(labels: list[Any]) -> bool:
    return bool(labels) and all(isinstance(label, str) for label in labels)


def same_columns(Q: Table, expected: list[Any]) -> None:
    """Refuse a DataFrame whose columns are not the stored ones, in their order."""
    given = column_labels(Q)
    named = _all_text(given) and _all_text(expected)
    if given != expected and (named or set(given) == set(expected)):
        raise ValueError(
            f"The columns are {given}, but the stored examples have {expected}. "
            "Select the same columns, in the same order."
        )


def as_objects(X: Table) -> Array:
    """The cells as they are. Left to itself, a DataFrame gives all its columns one type."""
    if hasattr(X, "iter_rows"):  # polars
        return np.array(X.rows(), dtype=object)
    return np.asarray(X.astype(object) if hasattr(X, "iloc") else X, dtype=object)


def hides_dates(X: Table) -> bool:
    """Is this a polars frame with dates, which it would hand to NumPy as plain numbers?"""
    return hasattr(X, "iter_rows") and any(dtype.is_temporal() for dtype in X.dtypes)
