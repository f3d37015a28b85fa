"""Choosing the column to predict, and finding the features that only repeat it."""

import re

import numpy as np

from ..._support import checks
from ..._support.cells import MISSING
from ..._support.types import Array, Bools, Ints
from . import roles
from .columns import filled, holds_numbers
from .errors import Option, TableError, count, listing
from .limits import within_limit
from .raw_table import Grid

TARGET = re.compile(r"y|((class|label|target|outcome|response)(e?s)?[ _.-]?)+(variable|value)?")
REPEATS = 6  # of values in both columns; with fewer, an honest feature may match by chance


def choose(grid: Grid, target: roles.ColumnName | None, used: list[int]) -> int:
    """The position of the target: as named, or the one column named like one, or the last."""
    names = grid.names
    if len(used) < 2:
        raise TableError(
            f"A target and a feature take 2 columns, but there is {len(used)} to use. ",
            *[roles.column_list(names), " If the rows were cut wrongly, name the separator: "],
            *[Option("separator", ":"), ", say."],
        )
    if target is not None:
        goal = roles.position(target, names)
        if goal not in used:
            raise TableError(f"{names[goal]!r} cannot be both the target and dropped.")
        grid.notes.append(f"The target is {names[goal]!r}, as asked.")
        return goal
    likely = [j for j in used if _is_named_like_one(grid, j)]
    if len(likely) == 1 and likely[0] != used[-1]:
        goal, other = likely[0], used[-1]
        why = f"because of its name, and not the last column, {names[other]!r}"
    else:
        goal = used[-1]
        other = likely[0] if len(likely) > 1 else used[-2]
        why = "the last column"
    advice = f"To name another, use {Option('target', names[other]).both_ways()}."
    grid.notes.append(f"The target is {names[goal]!r}, {why}. {advice}")
    return goal


def _is_named_like_one(grid: Grid, j: int) -> bool:
    """Is it named like a target? A y beside an x is not, nor a "label" that names each row."""
    name, text = grid.names[j].casefold(), grid.columns[j]
    if not TARGET.fullmatch(name):
        return False
    if name == "y" and len(grid.names) > 2 and {"x", "X"} & set(grid.names):
        return False
    text = text[filled(text, MISSING)]
    return len(text) > 0 and (holds_numbers(text) or not roles.mostly_differ(text.tolist()))


def check(grid: Grid, goal: int, heading: str, values: Array, named: bool) -> None:
    """Refuse a target without values, and a default one that has few, or identifies the row."""
    known = values[~roles.absent(values)]
    if not len(known):
        fault: str | None = "no values"
    elif named:
        fault = None
    elif len(known) < len(values) / 4:
        fault = f"a value in only {len(known):,} of {len(values):,} rows"
    else:
        fault = roles.identifies_rows(heading, values)
    if fault:
        which = "last column" if goal == len(grid.names) - 1 else "column"
        example = Option("target", grid.names[0 if goal else -1])
        raise TableError(
            f"The {which}, {grid.names[goal]!r}, cannot be the target: it holds {fault}. ",
            *["Name one, as in ", example, ". ", roles.column_list(grid.names)],
        )
    if known.dtype == object:  # y gives each word the room of the longest
        room = len(known) * max(map(len, known))
        within_limit(room, "characters of class names, each counted as the longest")


def known_rows(grid: Grid, goal: int, values: Array) -> Bools:
    """Which rows have a target. The others are reported."""
    lost = roles.absent(values)
    if lost.any():
        note = f"Left out {count(int(lost.sum()), 'row')} with no target: "
        note += f"line {listing(grid.lines[lost], 8)}."
        if values.dtype == object and goal not in grid.kinds and "NA" in grid.columns[goal]:
            note += f" If NA is a class, use {Option('nominal', [grid.names[goal]]).both_ways()}."
        grid.notes.append(note)
    return ~lost


def typed(values: Array) -> Array:
    """The targets as strings, as ints if all are whole, or else as floats."""
    y = checks.targets(values)
    whole = y.dtype.kind == "f" and not checks.has_fractions(y) and np.abs(y).max() < 2**53
    return y.astype(int) if whole else y


def recodings(features: dict[int, Array], y: Array) -> tuple[list[int], list[int]]:
    """The features that surely are the target in other words or units, and those that may be.

    To be sure takes rows that share a target, and that are not just copies of each other.
    """
    classes = np.unique(y, return_inverse=True)[1]
    following = [j for j, values in features.items() if _follows(values, classes)]
    rows_differ = len(following) < len(features)
    repeats = {j: _matching_repeats(features[j], classes) for j in following}
    sure = [j for j in following if repeats[j] >= REPEATS and rows_differ]
    doubtful = [j for j in features if repeats.get(j) or _in_line(features[j], y)]
    return sure, [j for j in doubtful if j not in sure]


def _follows(values: Array, classes: Ints) -> bool:
    """Do the rows of each class agree on one value, where they have any?"""
    present = ~roles.absent(values)
    value_of = np.empty(classes.max() + 1, values.dtype)
    value_of[classes[present]] = values[present]
    return bool(np.all(value_of[classes[present]] == values[present]))


def _matching_repeats(values: Array, classes: Ints) -> int:
    """How often a value recurs in a column that follows the classes, if it tells them apart."""
    present = ~roles.absent(values)
    codes = len(set(values[present].tolist()))
    if not present.all() and _follows(present.astype(float), classes):
        codes += 1  # an empty cell stands for a class
    else:
        classes = classes[present]
    sizes = np.unique(classes, return_counts=True)[1]
    if codes < len(sizes) or np.count_nonzero(sizes > 1) < 2:
        return 0
    return len(classes) - codes


def _in_line(values: Array, y: Array) -> bool:
    """Do both hold numbers that lie on a straight line, but for rounding?"""
    if values.dtype == object or y.dtype.kind == "U":
        return False
    present = ~np.isnan(values)
    if np.count_nonzero(present) < roles.FEW_ROWS:
        return False
    with np.errstate(all="ignore"):  # a constant has no correlation
        return bool(abs(np.corrcoef(values[present], y[present])[0, 1]) > 0.9999)
