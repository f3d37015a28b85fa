"""What the text of one cell means: a number, a word, or nothing."""

import re
import unicodedata

from ..._support.cells import MISSING

UNITS = ("%", "$", "€", "£")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d?\d?(?:[{thousands} '’]\d\d\d)+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{decimal}]\d+|\.)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?")


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}  # by decimal mark
PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def number(cell: str, decimal: str) -> float | None:
    """The number that a cell spells with this decimal mark, if it spells one.

    >>> number("1.234,5", ","), number(",2", ","), number("1,234", "."), number("1,2", ".")
    (1234.5, 0.2, 1234.0, None)
    """
    if not cell.isascii():  # no-break spaces, full-width digits and typeset minus signs
        if any(c.isdigit() and not c.isdecimal() for c in cell):  # 10² is not 102
            return None
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    return float(cell.translate(PLAIN[decimal])) if NUMBER[decimal].fullmatch(cell) else None


def is_number(cell: str) -> bool:
    """Is the cell a number, with either decimal mark and perhaps a unit such as %?"""
    bare = cell.strip("".join(UNITS) + " \xa0")
    return number(bare, ".") is not None or number(bare, ",") is not None


def is_word(cell: str) -> bool:
    """Is the cell neither a number nor missing?"""
    return cell not in MISSING and not is_number(cell)


def word(cell: str) -> str:
    """A word in one form, whether its accents were stored as separate characters or not."""
    return unicodedata.normalize("NFC", cell.replace("\0", "").strip())
