"""Putting times in order, whether they are numbers, dates, or dates written as text."""

import re
import warnings
from contextlib import suppress
from datetime import datetime
from itertools import product

import numpy as np

from . import cells, checks
from .types import Array, Column, Ints

DAYS = ["%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%y/%m/%d", "%d/%m/%y", "%m/%d/%y", "%m/%Y"]
DAYS += ["%d/%b/%Y", "%d/%b/%y", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%b %Y", "%B %Y"]
HOURS = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
FAR_LONGER = 10  # a month of days, taken for years, would span decades
SLASHES = str.maketrans(".-", "//")


def ranks(times: Column) -> Ints:
    """0 for the rows with the earliest time, 1 for those with the next, and so on.

    >>> ranks(["31/12/2023", "2/1/2024", "30/12/2023", "2/1/2024"])
    array([1, 2, 0, 2])
    """
    values = np.asarray(checks.unmasked(times))
    if values.ndim != 1:
        raise ValueError("Give one time for each row. For m rows in time order, that is range(m).")
    if any(map(cells.is_absent, values.tolist())):
        raise ValueError("Some rows have no time. Fill it in, or leave those rows out.")

    distinct, places = np.unique(values, return_inverse=True)
    if not any(isinstance(value, str) for value in distinct[:1]):
        return places
    with suppress(ValueError):
        return ranks(distinct.astype(float))[places]
    readings = _readings(distinct.tolist())
    shortest = min(map(np.ptp, readings), default=0)
    likely = [dates for dates in readings if np.ptp(dates) <= FAR_LONGER * shortest]
    orders = {tuple(np.unique(dates, return_inverse=True)[1]) for dates in likely}
    if len(orders) != 1:
        fault = "can be read in more than one way" if orders else "cannot all be read as dates"
        raise ValueError(
            f"Times such as {str(distinct[0])!r} {fault}. Write them as year-month-day, like "
            "2024-01-31, or as numbers."
        )
    return np.array(orders.pop())[places]


def are_spelled(column: Array) -> bool:
    """Is this text that spells dates? Bare numbers, such as years, do not count."""
    texts = [cell for cell in column.tolist() if isinstance(cell, str) and cell]
    if not texts or any(map(cells.NUMBER.fullmatch, texts)) or not re.search(r"\d", texts[0]):
        return False
    return bool(_readings(texts))


def _readings(texts: list[str]) -> list[Array]:
    """The dates that the texts stand for, in each way of writing them that fits all."""
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):  # that zones become UTC
        dates = np.array(texts).astype("datetime64")
        if (dates >= np.datetime64("1000")).all():  # to NumPy, 01-02-03 is in the year 1
            return [dates]

    readings = []
    slashed = [text.translate(SLASHES) for text in texts]
    for day, hour in product(DAYS, HOURS):
        with suppress(ValueError):
            readings.append(np.array([datetime.strptime(text, day + hour) for text in slashed]))
    return readings
