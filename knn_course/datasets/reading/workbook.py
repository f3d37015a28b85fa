"""Excel workbooks (.xlsx), through openpyxl. A cell counts as its last saved value."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from .errors import Option, TableError, listing
from .limits import within_limit
from .raw_table import Row, peek

FilledRow = tuple[int, dict[int, str]]  # a row's number, and its filled cells by position


@contextmanager
def sheet_rows(path: Path, sheet: str | None, skip: int) -> Iterator[tuple[Iterator[Row], str]]:
    """The rows of the named sheet, or else of the fullest, and a sentence that says which."""
    from openpyxl import load_workbook

    with path.open("rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it cannot keep
        try:
            _check_size(path)
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(book):
                chosen = _choose(book.worksheets, sheet)
                note = f"Read sheet {chosen.title!r} of {path.name}"
                if len(book.sheetnames) > 1:
                    note += f", whose sheets are {listing(book.sheetnames)}"
                yield _rectangle(_rows(chosen, skip)), note + "."
        except (TableError, MemoryError):
            raise
        except Exception as error:  # openpyxl has no one error for a file that it cannot read
            raise TableError(
                f"{path.name} is damaged, or is not an ordinary Excel workbook. Unpack it if it is "
                "an archive; otherwise save it again as .csv, or as .xlsx but not Strict Open XML."
            ) from error


def _check_size(path: Path) -> None:
    """A workbook is a zip archive, which lists the size of each part without unpacking it."""
    with ZipFile(path) as archive:
        sizes = {part.filename.lower(): part.file_size for part in archive.infolist()}
    unpacked = sum(sizes.values())
    held_whole = sum(size for name, size in sizes.items() if "strings" in name or "styles" in name)
    within_limit(unpacked, "bytes in an unpacked workbook")
    within_limit(held_whole, "bytes of a workbook's shared strings and styles")
    if unpacked > 5_000_000:  # less is cheap, however tightly it was packed
        within_limit(unpacked / path.stat().st_size, "times its own size when unpacked")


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


def _rows(sheet: Any, skip: int) -> Iterator[FilledRow]:
    """The rows that are not empty, below the first `skip`."""
    sheet.reset_dimensions()  # some programs record the wrong size
    visited = characters = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        within_limit(line, "lines")
        if not values:
            continue
        texts = {j: _text(value) for j, value in enumerate(values) if value is not None}
        visited += len(values)
        characters += sum(map(len, texts.values()))  # many cells can share one long string
        within_limit(visited, "cells")
        within_limit(characters, "bytes in an unpacked workbook")
        if line > skip and any(texts.values()):
            yield line, texts


def _rectangle(rows: Iterator[FilledRow]) -> Iterator[Row]:
    """Rows of one width, in which any run of empty columns has shrunk to one.

    The first rows show which columns are in use. One more, at the end, takes any other cells.
    """
    sample, rows = peek(rows)
    used = {j for _, cells in sample for j in cells}
    positions = sorted(used | {j + 1 for j in used})
    for height, (line, cells) in enumerate(rows, start=1):
        within_limit(height * len(used), "cells in a sheet")
        inside = [cells.pop(j, "") for j in positions]
        yield line, [*inside, "; ".join(cells.values())]


def _text(value: Any) -> str:
    """A cell as text. The number 1.234 becomes 1.2340, which nobody can take for 1234."""
    text = str(value).strip()
    if isinstance(value, float) and text[-4:-3] == ".":
        return text + "0"
    return text
