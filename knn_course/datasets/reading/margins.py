"""What people write beside and below a table in a spreadsheet: notes, sources and totals."""

from itertools import groupby

import numpy as np

from ..._support.cells import MISSING
from ..._support.types import Array
from .cells import is_number, is_word
from .columns import filled, holds_numbers, readings
from .errors import listing
from .raw_table import Grid

TOTALS = ("total", "totals", "sum", "mean", "average")


def cut_sides(grid: Grid) -> None:
    """Remove the columns beside the table, and the rows that have nothing else.

    Such a column is mostly empty, and lacks a name or lies beyond an empty column.
    """
    heights = [np.count_nonzero(column != "") for column in grid.columns]
    half = max(heights) / 2
    headless = not any(grid.names)
    inside = []
    for _, group in groupby(range(len(heights)), key=lambda j: bool(grid.names[j] or heights[j])):
        block = list(group)
        if any(heights[j] >= half for j in block):
            inside += [j for j in block if heights[j] >= half or grid.names[j] or headless]
    outside = sorted(set(range(len(heights))) - set(inside))
    notes = [grid.columns[j][grid.columns[j] != ""][0] for j in outside if heights[j]]
    notes += [grid.names[j] for j in outside if grid.names[j]]
    grid.names = [grid.names[j] for j in inside]
    grid.columns = [grid.columns[j] for j in inside]
    if notes:
        examples = listing([repr(note[:40]) for note in notes], 6)
        grid.notes.append(f"Ignored the cells beside the table, such as {examples}.")
        grid.keep_rows(np.any([column != "" for column in grid.columns], axis=0))


def cut_foot(grid: Grid) -> list[int]:
    """Remove the closing notes and totals, and return their lines."""
    end = len(grid.lines)
    for i in reversed(range(3, end)[-20:]):
        cells = [column[i] for column in grid.columns]
        if _has_label(grid, i):
            is_foot = _sums_up(grid, i)
        elif len(cells) > 1 and sum(map(bool, cells)) == 1:
            is_foot = grid.lines[i] > grid.lines[i - 1] + 1  # a lone cell, below an empty row
        else:
            break
        if is_foot:
            end = i
    lines = grid.lines[end:].tolist()
    grid.keep_rows(slice(end))
    if end and _has_label(grid, -1):
        grid.notes.append(f"Line {grid.lines[-1]} is an example: it does not sum up the others.")
    return lines


def _has_label(grid: Grid, i: int) -> bool:
    """Does row i start with a word such as Total, which no other row does?"""
    labels = grid.columns[0]
    return labels[i].lower() in TOTALS and bool(np.count_nonzero(labels == labels[i]) == 1)


def _sums_up(grid: Grid, i: int) -> bool:
    """Is row i, which is labeled like a total, really one? "average" can be a category."""
    labels, *others = (column[: i + 1] for column in grid.columns)
    if holds_numbers(labels):
        return True
    if any(is_word(text[i]) and text[i] in text[:i] for text in others):
        return False
    agree = [_ends_in_total(text) for text in others if is_number(text[i])]
    return sum(agree) > len(agree) / 2 or not any(text[i] for text in others)


def _ends_in_total(text: Array) -> bool:
    """Is the last cell the sum or the mean of those above it, but for rounded decimals?"""
    present = filled(text, MISSING)
    for values in readings(text, present).values():
        above, last = values[present][:-1], values[-1]
        decimals = len(np.format_float_positional(last, min_digits=1).partition(".")[2])
        totals = [above.sum(), above.sum() / max(len(above), 1)]
        if np.isclose(totals, last, rtol=1e-3, atol=0.5 / 10**decimals).any():
            return True
    return False
