"""Which rows of a table depend on each other: those of one group, or those near in time."""

import re

import numpy as np

from .._support import checks, dates, labels
from .._support.types import Array, Ints
from ..datasets import Dataset
from ..datasets.reading.errors import Option, TableError, listing
from ..datasets.reading.roles import ID

PERSON = re.compile(r"(?i)(patient|subject|participant|person|speaker|customer|user)(.?(no|nr))?")
MANY_GROUPS = 10  # a column with fewer values is more likely to hold categories
FEWEST_PARTS = 3  # one to test on, one to choose k on, and one to learn from


def column_named(data: Dataset, name: str | bool) -> str:
    """The feature, or the column set aside, that a user means by this name."""
    if name == data.target_name:
        raise TableError(f"{name!r} is the target, so it cannot also say how to split the rows.")
    names = [*data.feature_names, *data.aside]
    alike = [known for known in names if known.casefold() == str(name).casefold()]
    if alike:
        return str(name) if name in alike else alike[0]
    raise TableError(
        f"There is no column {name!r} to split the rows by. Give its name, and do not drop it: "
        f"the study leaves it out of the features. The columns are {listing(names, 60)}."
    )


def repeated_id(data: Dataset, class_count: int) -> str | None:
    """The first column that is named like an id or a person, and whose many values repeat.

    With fewer than two groups to a class, the column is more like the target than like a group.
    """
    ids = [name for name in data.aside if ID.search(name)]
    people = [name for name in [*data.aside, *data.feature_names] if PERSON.fullmatch(name)]
    for name in [*people, *ids]:
        known = [cell for cell in data.column(name).tolist() if not checks.is_missing(cell)]
        if max(MANY_GROUPS, 2 * class_count) <= len(set(known)) < len(known):
            return name
    return None


def group_numbers(cells: Array, name: str) -> Ints:
    """Each row's group as a number. A row whose cell is missing is a group by itself."""
    is_known = np.array([not checks.is_missing(cell) for cell in cells.tolist()])
    numbers = -1 - np.arange(len(cells))
    numbers[is_known] = labels.group_codes(cells[is_known])
    return _enough(labels.group_codes(numbers), name)


def time_ranks(cells: Array, name: str) -> Ints:
    """Each row's place in time: 0 for the earliest, 1 for the next, and so on."""
    try:
        ranks = dates.ranks(cells)
    except ValueError as error:
        advice = f"Cannot order the rows by {name!r}. {error} If the oldest rows come first, use "
        raise TableError(advice, Option("time", True), ".") from None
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
