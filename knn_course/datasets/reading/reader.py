"""`read_table`: from a file of one's own to a Dataset, with an account of every decision.

formats    opens the file, with `delimited`, `arff` or `workbook`
layout     finds the title, the header and the rows
columns    turns text into numbers or words
roles      tells the features from the columns that only identify a row
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import numpy as np

from ..._support import checks
from ..._support.types import Array
from ..dataset import Dataset
from . import columns, roles
from .cells import MISSING
from .errors import Option, TableError, count, listing
from .formats import read_grid
from .raw_table import Grid
from .roles import ColumnName

ColumnNames = ColumnName | Iterable[ColumnName]


def read_table(
    path: str | PathLike[str],
    target: ColumnName | None = None,
    drop: ColumnNames = (),
    *,
    keep: ColumnNames = (),
    nominal: ColumnNames = (),
    missing: str | Iterable[str] = (),
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip: int = 0,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """The examples in a text, ARFF or xlsx file. Read the result's `description` to check them.

    Columns are given by name, or by position from 0.

        target     the column to predict: by default the last, and False for none
        drop       columns to leave out, besides row numbers, ids and names
        keep       columns to use although they look like those
        nominal    columns whose numbers are codes for categories
        missing    more ways in which the file says "no value", such as "-999"

    The rest is worked out from the file, and an error asks for it where that cannot be done.

    >>> from knn_course._support.bundled_files import bundled
    >>> cars = read_table(bundled("datasets") / "auto_mpg.csv", target="mpg", drop=["origin"])
    >>> cars.X.shape, cars.y[:3]
    ((397, 6), array([18., 15., 18.]))
    """
    if decimal not in (None, ".", ","):
        raise TableError(f"The decimal mark must be '.' or ','; got {decimal!r}.")
    grid, form = read_grid(Path(path).expanduser(), header, separator, skip, sheet, encoding)
    if not len(grid.lines):
        raise TableError("The file has a header, but no rows below it.")
    headings, grid.names = grid.names, roles.unique_names(grid.names)
    dropped, kept, coded = (roles.positions(given, grid.names) for given in (drop, keep, nominal))
    grid.kinds |= dict.fromkeys(coded, "nominal")
    used = [j for j in range(len(headings)) if j not in dropped]
    goal = None if target is False else _target_position(target, used, grid.names)
    extra = [missing] if isinstance(missing, str) or not isinstance(missing, Iterable) else missing
    absent = [*(["?"] if form == "arff" else MISSING), *map(str, extra)]
    ids = {j for j in used if roles.ID.search(headings[j])} - kept - {goal}
    values = _values(grid, used, ids, absent, decimal, form)
    if goal is not None:
        _check_target(grid, goal, headings[goal], values[goal], named=target is not None)
    features = _features(grid, {j: values[j] for j in used if j != goal}, headings, kept | coded)
    return _dataset(grid, values, features, goal)


def _target_position(target: ColumnName | None, used: list[int], names: list[str]) -> int:
    if len(used) < 2:
        raise TableError(
            f"A target and a feature take 2 columns, but there is {len(used)} to use. ",
            *[roles.column_list(names), " If the rows were cut wrongly, name the separator: "],
            *[Option("separator", ":"), ", say."],
        )
    goal = used[-1] if target is None else roles.position(target, names)
    if goal not in used:
        raise TableError(f"{names[goal]!r} cannot be both the target and dropped.")
    return goal


def _values(
    grid: Grid, used: list[int], ids: set[int], missing: list[str], decimal: str | None, form: str
) -> dict[int, Array]:
    """Each column that is used, as floats or as words."""
    values, numeric = {}, {}
    for j in used:
        cells = grid.cells(j)
        present = columns.filled(cells, missing)
        kind = grid.kinds.get(j) or (
            "numeric" if columns.holds_numbers(cells.text[present]) else ""
        )
        try:
            if kind == "numeric":
                numeric[j] = columns.readings(cells, present)
        except TableError:
            if j not in ids:  # ids such as 1041 and 1041b are no mistake
                raise
        if j not in numeric:
            values[j] = columns.as_words(cells, present)
    shown = {mark for found in numeric.values() if len(found) == 1 for mark in found}
    for j, found in numeric.items():
        mark = decimal or _decimal_mark(shown, grid.columns[j], form)
        values[j], notes = columns.choose(grid.cells(j), found, mark, form in (",", " ", "arff"))
        grid.notes += notes
    return values


def _decimal_mark(shown: set[str], text: Array, form: str) -> str | None:
    """The mark for a column such as 3,504 that fits both: the one that other columns have shown."""
    if form == "xlsx":
        shown = shown - {"."}  # its true numbers say nothing of how text was typed
    if shown:
        return min(shown) if len(shown) == 1 else None
    return None if form == ";" or (np.strings.find(text, ",") >= 0).any() else "."


def _check_target(grid: Grid, goal: int, heading: str, values: Array, named: bool) -> None:
    """Refuse a target without values, and a default one that only identifies the row."""
    what = None if named else roles.identifies_rows(heading, values)
    if what := "no values" if roles.is_empty(values) else what:
        example = Option("target", grid.names[0 if goal else -1])
        raise TableError(
            f"The {'' if named else 'last '}column, {grid.names[goal]!r}, cannot be the target: ",
            *[f"it holds {what}. Choose one, as in ", example, ". ", roles.column_list(grid.names)],
        )


def _features(
    grid: Grid, values: dict[int, Array], headings: list[str], kept: set[int]
) -> list[int]:
    """The positions of the columns that describe the examples."""
    reasons = {
        j: reason
        for j in values
        if j not in kept
        and (reason := roles.is_no_feature(headings[j], values[j], _labels_rows(headings, j)))
    }
    if len(values) == 1 and list(reasons.values()) == ["row numbers"]:
        (only,) = values
        if not _labels_rows(headings, only) and not roles.SERIAL.fullmatch(headings[only]):
            return [only]  # x = 1, 2, 3, ... with nothing else to go on
    left_out = listing([f"{grid.names[j]!r} ({reason})" for j, reason in reasons.items()])
    if not values:
        raise TableError("Every column was dropped.")
    if len(reasons) == len(values):
        advice = f"No feature remains after leaving out {left_out}. To use one anyway: "
        raise TableError(advice, Option("keep", [grid.names[min(reasons)]]), ".")
    if reasons:
        grid.notes.append(f"Left out of the features: {left_out}.")
    return [j for j in values if j not in reasons]


def _labels_rows(headings: list[str], j: int) -> bool:
    """Is this the nameless first column in which R and pandas write their row labels?"""
    return j == 0 and not headings[0] and any(headings)


def _dataset(
    grid: Grid, values: dict[int, Array], features: list[int], goal: int | None
) -> Dataset:
    """The rows that have a target, and the notes on them."""
    rows, y, notes = np.ones(len(grid.lines), dtype=bool), None, grid.notes
    grid.columns.clear()  # the text has served, and X needs the room
    if goal is not None:
        rows = ~roles.absent(values[goal])
        y = _targets(values[goal][rows])
    if len(lost := grid.lines[~rows]):
        notes.append(f"Left out {count(len(lost), 'row')} with no target: line {listing(lost, 8)}.")
    if words := [grid.names[j] for j in features if values[j].dtype == object]:
        notes.append(f"Nominal features: {listing(words)}.")
    gaps = {grid.names[j]: roles.absent(values[j])[rows].sum() for j in features}
    if gappy := [f"{number} in {name}" for name, number in gaps.items() if number]:
        notes.append(f"Missing cells: {listing(gappy)}.")
    for j in features if goal is None else [*features, goal]:
        if values[j].dtype == object:
            notes += columns.spelling_notes(grid.names[j], values[j])
    X = np.empty((rows.sum(), len(features)), dtype=object if words else float)
    for i, j in enumerate(features):
        X[:, i] = values.pop(j)[rows]
    names = [grid.names[j] for j in features]
    aside = {grid.names[j]: column[rows] for j, column in values.items() if j != goal}
    target_name = None if goal is None else grid.names[goal]
    return Dataset(X, y, names, target_name, "\n".join(notes), aside)


def _targets(values: Array) -> Array:
    """The targets as strings, as ints if all are whole, or else as floats."""
    y = checks.targets(values)
    whole = y.dtype.kind == "f" and not checks.has_fractions(y) and np.abs(y).max() < 2**53
    return y.astype(int) if whole else y
