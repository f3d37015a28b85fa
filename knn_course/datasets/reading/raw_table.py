"""What every format is read into: a rectangle of text, in which each row remembers its line."""

from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple, TypeVar

import numpy as np

from ..._support.types import Array, Bools, Ints
from .errors import TableError, count
from .limits import within_limit

Row = tuple[int, list[str]]  # a line number, counted from 1, and that line's cells
Line = TypeVar("Line", bound=tuple[int, Sized])
SAMPLE_ROWS, SAMPLE_CELLS = 1000, 1_000_000  # how much is looked at to tell a file's layout
CELLS_AT_ONCE = 2**14  # as Python strings, cells take four times the memory that arrays need
TEXT = np.dtypes.StringDType()


class Cells(NamedTuple):
    """One column's text, with what a message needs to point at a cell."""

    name: str
    text: Array
    lines: Ints

    def place(self, i: int) -> str:
        """Where the i-th cell is, and what it holds."""
        return f"Line {self.lines[i]}, column {self.name!r}, holds {self.text[i][:60]!r}"


@dataclass
class Grid:
    """A table of text, and sentences on how it was found. Only ARFF declares `kinds`."""

    names: list[str]
    columns: list[Array]
    lines: Ints
    notes: list[str] = field(default_factory=list)
    kinds: dict[int, str] = field(default_factory=dict)  # position: "numeric" or "nominal"

    def cells(self, j: int) -> Cells:
        """The column at position j."""
        return Cells(self.names[j], self.columns[j], self.lines)

    def keep_rows(self, rows: Bools | slice) -> None:
        """Remove all the other rows."""
        self.columns = [column[rows] for column in self.columns]
        self.lines = self.lines[rows]


def peek(rows: Iterator[Line]) -> tuple[list[Line], Iterator[Line]]:
    """The first rows, and all the rows."""
    sample, cells = [], 0
    for row in islice(rows, SAMPLE_ROWS):
        within_limit(len(row[1]), "columns")
        sample.append(row)
        cells += len(row[1])
        if cells > SAMPLE_CELLS:
            break
    return sample, chain(sample, rows)


def gather(rows: Iterator[Row], width: int) -> tuple[list[Array], Ints]:
    """The columns of rows that must all have this width, and their line numbers."""
    parts: list[list[Array]] = [[np.array([], TEXT)] for _ in range(width)]
    numbers = [np.array([], np.intp)]
    while block := list(islice(rows, max(100, CELLS_AT_ONCE // width))):
        for line, cells in block:
            if len(cells) != width:
                raise TableError(ragged(line, cells, width))
        lines, table = zip(*block)
        numbers.append(np.array(lines))
        for part, column in zip(parts, zip(*table)):
            part.append(np.array(list(map(str.strip, column)), TEXT))
    return [np.concatenate(parts.pop(0)) for _ in range(width)], np.concatenate(numbers)


def ragged(line: int, cells: Sequence[str], width: int) -> str:
    """What to say of a row that is too short or too long."""
    if len(cells) < width:
        fault = f"it stops after column {len(cells)}, {cells[-1][:60]!r}. Write ? in a missing cell"
    else:
        fault = f"column {width + 1}, {cells[width][:60]!r}, is extra. Quote text with a separator"
    return f"Line {line} has {count(len(cells), 'cell')}, but the table has {width}: {fault}."
