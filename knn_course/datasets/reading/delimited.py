"""Text in which commas, semicolons, tabs, bars or spaces separate the cells.

Each separator is tried on the first lines. The right one cuts them into rows of equal length,
and leaves no other separator inside the cells. So `5,1;3,5` is two numbers, not three cells.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from .cells import is_number
from .errors import TableError
from .raw_table import SAMPLE_ROWS, Row

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


def lines_of(text: str) -> io.TextIOWrapper:
    """One line after another, whatever ends them."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def split(lines: Iterable[str], separator: str, skip: int = 0) -> Iterator[Row]:
    """The rows that are not empty, below the first `skip` lines."""
    lines = islice(lines, skip, None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = skip + 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = skip + reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"Line {line} cannot be cut into cells ({error}). A cell that opens with a quotation "
            'mark must end with one, and any inside it must be doubled: "a ""big"" one".'
        ) from None


def find_separator(text: str, skip: int = 0) -> str:
    r"""The separator that suits the first lines best.

    >>> find_separator("5,1;3,5\n4,9;3,0"), find_separator("5,1 3,5\n4,9 3,0")
    (';', ' ')
    """
    lines = list(islice(lines_of(text[: 2**21]), skip, skip + SAMPLE_ROWS))
    tables = {separator: _even_rows(lines, separator) for separator in SEPARATORS}
    most = max(map(len, tables.values()))
    fitting = [s for s, rows in tables.items() if rows and len(rows) >= 0.75 * most]
    return min(fitting, key=lambda s: (_leftovers(tables[s]), -len(tables[s])), default=",")


def _even_rows(lines: list[str], separator: str) -> list[list[str]]:
    """The rows that have the commonest length, unless that is a single cell."""
    rows = []
    for line in lines:  # one at a time, so that a broken line spoils no other
        with suppress(TableError):
            rows += [cells for _, cells in split([line], separator) if cells[0][:2] != "# "]
    lengths = Counter(map(len, rows))
    width = max(lengths, key=lambda length: (lengths[length], length), default=0)
    return [cells for cells in rows if len(cells) == width > 1]


def _leftovers(rows: list[list[str]]) -> int:
    """How many cells of a typical row look as if they still needed cutting."""

    def uncut(cell: str) -> bool:
        parts = cell.split()
        suspect = re.search("[\t;|,]", cell) or (len(parts) > 1 and all(map(is_number, parts)))
        return bool(suspect) and not is_number(cell)

    some = rows[:: 1 + len(rows) // 25]
    return sorted(sum(map(uncut, cells)) for cells in some)[len(some) // 2]
