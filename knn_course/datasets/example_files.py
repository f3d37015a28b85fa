"""The bundled tables as files, to practice on before reading a file of one's own."""

from pathlib import Path

from .._support import checks
from .._support.bundled_files import bundled
from .bundled import TABLES


def example_file(name: str) -> Path:
    """Where a bundled table lies as a CSV file, which `read_table` can read.

    >>> example_file("penguins").name
    'penguins.csv'
    """
    checks.choice(name, TABLES, "The table")
    return bundled("datasets") / f"{name}.csv"
