"""How large a table may be. A small file can unfold into a vast one, so bytes are not enough."""

from .errors import TableError

LIMITS = {
    "bytes": 500_000_000,
    "lines": 6_000_000,
    "characters in a line": 5_000_000,
    "columns": 100_000,
    "cells": 60_000_000,
    "characters of class names, each counted as the longest": 250_000_000,
    "bytes in an unpacked workbook": 250_000_000,
    "bytes of a workbook's shared strings and styles": 30_000_000,
    "times its own size when unpacked": 100,
    "cells in a sheet": 10_000_000,
}


def within_limit(amount: float, what: str) -> None:
    """Refuse a file that has more of something than LIMITS allows."""
    if amount > LIMITS[what]:
        raise TableError(
            f"The file is over the limit of {LIMITS[what]:,} {what}. Use a part of it."
        )
