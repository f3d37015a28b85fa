"""The input check for examples that are strings."""

import numpy as np

from .._support.types import Array, Table


def strings(X: Table, name: str = "X") -> Array:
    """X as a flat array of Python strings. A table of one column is taken for that column."""
    array = np.asarray(X, dtype=object)
    if array.ndim == 0:
        given = 'one string; write ["like this"]' if isinstance(X, str) else f"a {type(X).__name__}"
        raise ValueError(f"{name} must be a list of strings, but it is {given}.")
    if len(array) == 0:
        raise ValueError(f"{name} has no strings; at least one example is needed.")
    if array.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"{name} must hold one string per example, but its shape is {array.shape}. "
            "Pick the column that holds the text."
        )
    for i, cell in enumerate(array.ravel().tolist()):
        if not isinstance(cell, str):
            raise ValueError(f"{name}[{i}] is {cell!r}, but every example must be a string.")
    return array.ravel()
