"""Values written out for people: as Python, as prose, and as a Markdown table."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from .outcomes import plain


def literal(value: Any, decimals: int | None = None) -> str:
    """Python that makes the value, ready to paste into a cell.

    >>> print(literal({"X": np.array([[1.0, 2 / 3]]), "label": np.str_("ash")}, decimals=2))
    {"X": np.array([[1.0, 0.67]]), "label": "ash"}
    >>> literal([0.825, -0.075, 0.125], decimals=2)
    '[0.83, -0.08, 0.13]'
    """
    if isinstance(value, np.ndarray):
        kind = ", dtype=object" if value.dtype == object else ""
        return f"np.array({literal(value.tolist(), decimals)}{kind})"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, dict):
        pairs = (f"{literal(k)}: {literal(v, decimals)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        cells = ", ".join(literal(cell, decimals) for cell in value)
        return f"[{cells}]" if isinstance(value, list) else f"({cells}{',' * (len(value) == 1)})"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "set()"
    if isinstance(value, float):
        if not np.isfinite(value):
            return f"{value}".replace("nan", "np.nan").replace("inf", "np.inf")
        small = 0 < abs(value) < 1e-3 and decimals is not None and decimals > 4
        if decimals is not None:
            value *= 1 + 1e-14  # so that 0.825 rounds to 0.83, as it does on paper
            value = float(f"{value:.4g}") if small else round(value, decimals) + 0.0
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def prose(value: Any) -> str:
    """A value as a sentence would give it. Words in a list are quoted, ready to paste.

    >>> prose(np.array([1.0, 2 / 3])), prose("ash"), prose(["ash", "hue"])
    ('(1, 0.6667)', 'ash', '("ash", "hue")')
    """
    if isinstance(value, str):
        return value
    value = plain(value)
    if isinstance(value, list):
        return "(" + ", ".join(literal(v) if isinstance(v, str) else prose(v) for v in value) + ")"
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1 else f"{round(value, 3):.12g}"
    return "?" if value is None else str(value)


def table(columns: dict[str, Iterable[Any]]) -> str:
    """A Markdown table, from its columns by heading.

    >>> print(table({"row": range(2), "x": [[1, 2], [3, 4]]}))
    | row | x      |
    | --- | ------ |
    | 0   | (1, 2) |
    | 1   | (3, 4) |
    """
    padded = []
    for heading, values in columns.items():
        cells = [heading, *map(prose, values)]
        width = max(3, *map(len, cells))
        padded.append([cell.ljust(width) for cell in [heading, "-" * width, *cells[1:]]])
    return "\n".join("| " + " | ".join(row) + " |" for row in zip(*padded, strict=True))
