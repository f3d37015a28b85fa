"""`read_table`: from a file of one's own to a Dataset, with an account of every decision.

formats    opens the file, with `delimited`, `arff` or `workbook`
layout     finds the title, the header and the rows, and cuts off the `margins`
targets    chooses the column to predict, and finds its recodings
missing    knows what means "no value" in each column
columns    turns text into numbers or words
roles      tells the features from the columns that only identify a row
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import numpy as np

from ..._support.types import Array, Bools
from ..dataset import Dataset
from . import columns, roles, targets
from .errors import Option, TableError, listing
from .formats import read_grid
from .missing import Missing, markers
from .raw_table import Cells, Grid
from .roles import ColumnName

ColumnNames = ColumnName | Iterable[ColumnName]


def read_table(
    path: str | PathLike[str],
    target: ColumnName | None = None,
    drop: ColumnNames = (),
    *,
    keep: ColumnNames = (),
    nominal: ColumnNames = (),
    missing: Missing = (),
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    skip: int = 0,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """The examples in a text, ARFF or xlsx file. Read the result's `description` to check them.

    Columns are given by name, or by position from 0.

        target     the column to predict: by default the one named like a target, such as
                   "class", or else the last; False for none
        drop       columns to leave out, besides row numbers, ids, names and recodings of the target
        keep       columns to use although they look like those
        nominal    columns that hold categories, even if they are numbers or "NA"
        missing    more ways in which the file says "no value", such as "-999"; or the ways
                   of single columns, such as {"sugar": "0"}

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
    goal = None if target is False else targets.choose(grid, target, used)
    ids = {j for j in used if roles.ID.search(headings[j])} - kept - {goal}
    values = _values(grid, used, ids, markers(grid, missing, goal, form), decimal, form)
    rows, y = np.ones(len(grid.lines), dtype=bool), None
    if goal is not None:
        targets.check(grid, goal, headings[goal], values[goal], named=target is not None)
        rows = targets.known_rows(grid, goal, values[goal])
    as_typed = {grid.names[j]: grid.columns[j][rows] for j in sorted(dropped)}
    grid.columns.clear()  # the text has served, and X needs the room
    reasons = _not_features(grid, {j: values[j] for j in used if j != goal}, headings, kept | coded)
    if goal is not None:
        y = targets.typed(values[goal][rows])
        features = [j for j in used if j != goal and j not in reasons]
        reasons |= _recodings(grid, {j: values[j][rows] for j in features}, y, kept)
    data = _dataset(grid, values, reasons, goal, rows, y)
    data.aside.update(as_typed)
    return data


def _values(
    grid: Grid,
    used: list[int],
    ids: set[int],
    missing: list[set[str]],
    decimal: str | None,
    form: str,
) -> dict[int, Array]:
    """Each column that is used, as floats or as words."""
    values, numeric, faulty, levels = {}, {}, [], []
    for j in used:
        cells, kind = grid.cells(j), grid.kinds.get(j)
        present = columns.filled(cells.text, missing[j])
        if kind != "nominal" and (found := columns.readings(cells.text, present)):
            numeric[j] = found
            continue
        values[j] = columns.as_words(cells, present)
        if kind == "nominal" or j in ids:  # ids such as 1041 and 1041b are no mistake
            continue
        text = cells.text[present]
        if kind is None and (not columns.holds_numbers(text) or columns.holds_codes(text)):
            continue
        if kind is None and columns.holds_levels(text):
            levels.append(cells.name)
        else:
            faulty.append(Cells(cells.name, text, cells.lines[present]))
    if faulty:
        raise columns.stray_error(faulty)
    if levels:
        grid.notes.append(f"Read as nominal, having a few numbers and words: {listing(levels)}.")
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


def _not_features(
    grid: Grid, values: dict[int, Array], headings: list[str], kept: set[int]
) -> dict[int, str]:
    """The columns that do not describe the examples, and why."""
    reasons = {
        j: reason
        for j in values
        if j not in kept
        and (reason := roles.is_no_feature(headings[j], values[j], _labels_rows(headings, j)))
    }
    if len(values) == 1 and list(reasons.values()) == ["row numbers"]:
        (only,) = values
        if not _labels_rows(headings, only) and not roles.SERIAL.fullmatch(headings[only]):
            return {}  # x = 1, 2, 3, ... with nothing else to go on
    if not values:
        raise TableError("Every column was dropped.")
    if len(reasons) == len(values):
        raise TableError(
            f"No feature remains after leaving out {_listed(grid, reasons)}. ",
            *["To use one anyway: ", Option("keep", [grid.names[min(reasons)]]), "."],
        )
    return reasons


def _recodings(grid: Grid, features: dict[int, Array], y: Array, kept: set[int]) -> dict[int, str]:
    """The features to leave out because they give the target away. Doubtful ones get a note."""
    sure, doubtful = targets.recodings(features, y)
    if names := [repr(grid.names[j]) for j in doubtful if j not in kept]:
        grid.notes.append(
            f"Check {listing(names)}: so close a match with the target may be a leak."
        )
    return {j: "a recoding of the target" for j in sure if j not in kept}


def _listed(grid: Grid, reasons: dict[int, str]) -> str:
    return listing([f"{grid.names[j]!r} ({reason})" for j, reason in reasons.items()])


def _labels_rows(headings: list[str], j: int) -> bool:
    """Is this the nameless first column in which R and pandas write their row labels?"""
    return j == 0 and not headings[0] and any(headings)


def _dataset(
    grid: Grid,
    values: dict[int, Array],
    reasons: dict[int, str],
    goal: int | None,
    rows: Bools,
    y: Array | None,
) -> Dataset:
    """The rows that have a target, and the notes on them."""
    notes = grid.notes
    features = [j for j in sorted(values) if j != goal and j not in reasons]
    if reasons:
        notes.append(f"Left out of the features: {_listed(grid, reasons)}.")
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
    aside = {grid.names[j]: values[j][rows] for j in reasons}
    target_name = None if goal is None else grid.names[goal]
    return Dataset(X, y, names, target_name, "\n".join(notes), aside)
