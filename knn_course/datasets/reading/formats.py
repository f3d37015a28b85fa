"""Opening a user's file, whichever format it is in. The content decides, not the extension."""

import re
from pathlib import Path
from typing import Any

from ..._support import checks
from ..._support.text_files import read_text
from .arff import is_arff, read_arff
from .delimited import SEPARATORS, find_separator, lines_of, split
from .errors import Option, TableError
from .layout import find_table
from .limits import LIMITS, within_limit
from .raw_table import Grid
from .workbook import sheet_rows

UNREADABLE = {  # by first bytes
    b"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook",
    b"\x1f\x8b": "compressed",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "rich text",
}


def read_grid(
    path: Path,
    header: bool | None,
    separator: str | None,
    skip: int,
    sheet: str | None,
    encoding: str | None,
) -> tuple[Grid, str]:
    """The file's table as text, and its format: "xlsx", "arff", or else the separator."""
    checks.whole_number(skip, "The number of lines to skip", least=0)
    if _first_bytes(path).startswith(b"PK\x03\x04"):
        with sheet_rows(path, sheet, skip) as (rows, note):
            grid, form = find_table(rows, header), "xlsx"
    elif is_arff(text := _text(path, encoding)):
        grid = read_arff(text, height=_measure(text, ","))
        form, note = "arff", f"Read {path.name} as ARFF."
    else:
        form = find_separator(text, skip) if separator is None else _separator(separator)
        _measure(text, form)
        lines = lines_of(text)
        del text  # a large file need not be held twice
        grid = find_table(split(lines, form, skip), header)
        note = f"Read {path.name}, with {SEPARATORS.get(form, repr(form))} between its cells."
    grid.notes.insert(0, note)
    return grid, form


def _first_bytes(path: Path) -> bytes:
    """How the file starts, provided that it is one that can be read."""
    if not path.exists():
        where = "" if path.is_absolute() else f" in {Path.cwd()}"
        raise FileNotFoundError(f"There is no file {str(path)!r}{where}.")
    if not path.is_file():
        raise TableError(f"{path} is not a file. Name a .csv, .txt, .arff or .xlsx file.")
    within_limit(path.stat().st_size, "bytes")
    with path.open("rb") as file:
        start = file.read(8)
    for signature, what in UNREADABLE.items():
        if start.startswith(signature):
            raise TableError(f"{path.name} is {what}. Save the table as .csv or .xlsx.")
    return start


def _text(path: Path, encoding: str | None) -> str:
    try:
        text = read_text(path, encoding, remedy="name its encoding")
    except ValueError as error:
        raise TableError(f"{error} For example: ", Option("encoding", "cp1250"), ".") from None
    if text[:1000].count("\0") > len(text[:1000]) / 3:
        advice = f"{path.name} is not plain text. If it is UTF-16 with no byte-order mark, use "
        raise TableError(advice, Option("encoding", "utf-16-le"), ".")
    within_limit(max(text.count("\n"), text.count("\r")), "lines")
    if re.match(r'\s*(<!doctype|<html|<\?xml|\[\s*[{\[]|\{\s*")', text, re.IGNORECASE):
        raise TableError(
            f"{path.name} holds a web page, XML or JSON, not a table. If you saved it from a "
            "website, look there for the raw file, or for a download as CSV."
        )
    return text


def _measure(text: str, separator: str) -> int:
    """Check the text's size without keeping any cell, and count the lines that are not empty."""
    lines, height, cells = lines_of(text), 0, 0
    while line := lines.readline(LIMITS["characters in a line"] + 1):
        within_limit(len(line), "characters in a line")
        width = len(line.split()) if separator == " " else line.count(separator) + 1
        within_limit(width, "columns")
        if line.strip(separator + " \n"):
            height += 1
            cells += width
            within_limit(cells, "cells")
    return height


def _separator(given: Any) -> str:
    separator = "\t" if given in ("tab", r"\t") else given
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
        advice = f"The separator must be one character, or 'tab', but is {given!r}. For example: "
        raise TableError(advice, Option("separator", ";"), ".")
    return separator
