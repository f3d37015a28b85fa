"""Excel workbooks (.xlsx), through openpyxl. A formula counts as its last saved value."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from .errors import Option, TableError, listing
from .raw_table import Row, peek


@contextmanager
def sheet_rows(path: Path, sheet: str | None, skip: int) -> Iterator[tuple[Iterator[Row], str]]:
    """The rows of the named sheet, or else of the fullest, and a sentence that says which."""
    from openpyxl import load_workbook

    with path.open("rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it cannot keep
        try:
            with closing(load_workbook(file, read_only=True, data_only=True)) as book:
                chosen = _choose(book.worksheets, sheet)
                note = f"Read sheet {chosen.title!r} of {path.name}"
                if len(book.sheetnames) > 1:
                    note += f", whose sheets are {listing(book.sheetnames)}"
                yield _padded(_rows(chosen, skip)), note + "."
        except (BadZipFile, KeyError, OSError, SyntaxError):
            raise TableError(
                f"{path.name} is damaged, or is not an Excel workbook. Unpack it if it is an "
                "archive; otherwise save it again as .xlsx or .csv."
            ) from None


def _choose(sheets: list[Any], name: str | None) -> Any:
    def fullness(sheet: Any) -> tuple[bool, int]:
        sample, _ = peek(_rows(sheet, 0))
        return sheet.sheet_state == "visible", sum(len(cells) for _, cells in sample)

    titles = [sheet.title for sheet in sheets]
    if name is None:
        return max(sheets, key=fullness)
    if name not in titles:
        known = f"There is no sheet {name!r}. The sheets are {listing(titles)}; try "
        raise TableError(known, Option("sheet", titles[0]), ".")
    return sheets[titles.index(name)]


def _rows(sheet: Any, skip: int) -> Iterator[Row]:
    """The rows that are not empty, each up to its last filled cell."""
    sheet.reset_dimensions()  # some programs record the wrong size
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = list(map(_text, values))
        while cells and not cells[-1]:
            cells.pop()
        if cells and line > skip:
            yield line, cells


def _padded(rows: Iterator[Row]) -> Iterator[Row]:
    sample, rows = peek(rows)
    width = max((len(cells) for _, cells in sample), default=0)
    return ((line, cells + [""] * (width - len(cells))) for line, cells in rows)


def _text(value: Any) -> str:
    """A cell as text. The number 1.234 becomes 1.2340, which nobody can take for 1234."""
    text = "" if value is None else str(value).strip()
    three_decimals = isinstance(value, float) and text[-4:-3] == "."
    return text + "0" * three_decimals
