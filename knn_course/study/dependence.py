"""Which rows of a table depend on each other: those of one group, or those near in time."""

import re
from collections import Counter

import numpy as np

from .._support import dates, labels
from .._support.cells import is_absent
from .._support.types import Array, Bools, Ints
from ..datasets import Dataset
from ..datasets.reading.errors import Option, TableError, listing
from ..datasets.reading.roles import ID

INDIVIDUAL = re.compile(
    r"(?i)(patient|subject|participant|person|speaker|customer|user|machine|device|serial)"
    r"[\W_]*(id|no|nr|number)?\.?"
)
CODE = re.compile(r"(?P<word>[^\W\d]+\W?)\d+")
MANY_GROUPS = 10  # a column with fewer values is more likely to hold categories
FEWEST_PARTS = 3  # one to test on, one to choose k on, and one to learn from


def column_named(data: Dataset, name: str | bool) -> str:
    """The feature, or the column set aside, that a user means by this name."""
    if name == data.target_name:
        raise TableError(f"{name!r} is the target, so it cannot also say how to split the rows.")
    names = list(data.columns())
    alike = [known for known in names if known.casefold() == str(name).casefold()]
    if alike:
        exact = str(name) if name in alike else alike[0]
        if not are_known(data.column(exact)).any():
            raise TableError(f"The column {exact!r} is empty, so it cannot split the rows.")
        return exact
    raise TableError(
        f"There is no column {name!r} to split the rows by. Give its name. "
        f"The columns are {listing(names, 60)}."
    )


def repeated_id(data: Dataset, class_count: int) -> str | None:
    """The first column that identifies something, and whose many values repeat.

    With fewer than two groups to a class, the column is more like the target than like a group.
    """
    columns = data.columns() if len(data.feature_names) > 1 else data.aside  # keep a feature
    for name in sorted(columns, key=lambda name: not INDIVIDUAL.fullmatch(name)):
        is_named_so = INDIVIDUAL.fullmatch(name) or (name in data.aside and ID.search(name))
        if is_named_so or _are_codes(columns[name]):
            known = columns[name][are_known(columns[name])].tolist()
            repeats = max(MANY_GROUPS, 2 * class_count) <= len(set(known)) < len(known)
            if repeats and len(known) > len(data.X) / 2:
                return name
    return None


def _are_codes(cells: Array) -> bool:
    """Are these one word with different numbers, like P001 and P002? A sample decides."""
    texts = [cell for cell in cells[:100].tolist() if isinstance(cell, str) and not is_absent(cell)]
    matches = map(CODE.fullmatch, texts)
    words = {match and match["word"] for match in matches}
    return len(words) == 1 and None not in words


def are_known(cells: Array) -> Bools:
    """Which cells are not missing."""
    return np.array([not is_absent(cell) for cell in cells.tolist()])


def given_away(data: Dataset, rows: Ints, neighbors: Ints) -> list[str]:
    """The columns in which most rows have just their neighbor's value, far beyond chance.

    Such a column may name a group, and then the neighbor is only the same thing again.
    """
    names = []
    for name, cells in data.columns().items():
        shared = np.mean(cells[rows] == cells[neighbors])
        if shared > 0.5:
            sizes = np.array(list(Counter(cells.tolist()).values()))
            by_chance = np.sum((sizes / len(cells)) ** 2)
            is_measured = any(isinstance(cell, float) and cell % 1 > 0 for cell in cells.tolist())
            has_many = name in data.aside or len(sizes) >= MANY_GROUPS
            if shared > by_chance + 0.5 and has_many and not is_measured:
                names.append(name)
    return names


def date_columns(data: Dataset) -> list[str]:
    """The columns whose first cells are dates."""
    return [name for name, cells in data.columns().items() if dates.are_spelled(cells[:5])]


def group_numbers(cells: Array, name: str) -> Ints:
    """Each row's group as a number."""
    return _enough(labels.group_codes(cells), name)


def time_ranks(cells: Array, name: str) -> Ints:
    """Each row's place in time: 0 for the earliest, 1 for the next, and so on."""
    try:
        ranks = dates.ranks(cells)
    except ValueError as error:
        advice = f"Cannot order the rows by {name!r}. {error} If the oldest rows come first, use "
        raise TableError(advice, Option("time", True), ", without a column's name.") from None
    return _enough(ranks, name)


def without(data: Dataset, name: str) -> Dataset:
    """The same examples, with this column no longer among the features."""
    others = [feature for feature in data.feature_names if feature != name]
    if not others:
        raise TableError(f"{name!r} is the only feature, so it cannot also split the rows.")
    return data.select(*others) if name in data.feature_names else data


def _enough(codes: Ints, name: str) -> Ints:
    if codes.max() + 1 < FEWEST_PARTS:
        raise TableError(
            f"To split the rows by {name!r} takes {FEWEST_PARTS} different values, but it has "
            f"{codes.max() + 1}: some to test on, some to choose k on, and some to learn from."
        )
    return codes
