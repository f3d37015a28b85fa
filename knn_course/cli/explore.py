"""`knn-course explore FILE`: a small study of a table of one's own."""

import argparse
import itertools
import os
import sys
import time
from pathlib import Path
from typing import Any

from .. import study
from .._support import checks
from .._support.display import show
from ..datasets import Dataset, read_table
from ..datasets.reading.errors import Option, TableError, count, listing
from ..study.plan import FEWEST_ROWS, MAX_ROWS
from ..study.task import MEASURES, TASKS

PATIENCE = 1.0  # seconds of silence before a step is announced
LARGE_FILE = 5_000_000  # bytes
COLUMNS: dict[str, Any] = {"metavar": "COLUMN", "action": "extend", "nargs": "+", "default": []}
READING: dict[str, dict[str, Any]] = {  # read_table's arguments
    "target": {
        "metavar": "COLUMN",
        "help": "the column to predict (default: one named like a target, or the last)",
    },
    "drop": COLUMNS | {"help": "columns to leave out"},
    "keep": COLUMNS | {"help": "columns to use although they look like ids, names or the target"},
    "nominal": COLUMNS | {"help": "columns that hold categories, even as numbers or NA"},
    "missing": COLUMNS | {"metavar": "TEXT", "help": "more markers of a missing cell"},
    "header": {"action": argparse.BooleanOptionalAction, "help": "whether columns are named"},
    "separator": {"metavar": "CHAR", "help": "what lies between cells: a character, or tab"},
    "decimal": {"metavar": "MARK", "choices": [".", ","], "help": "the decimal mark: . or ,"},
    "skip": {"metavar": "N", "type": int, "default": 0, "help": "ignore the first N lines"},
    "sheet": {"metavar": "NAME", "help": "the sheet of a workbook (default: the fullest)"},
    "encoding": {"metavar": "NAME", "help": "needed if not UTF-8, UTF-16 or cp1252"},
}

STUDYING = ["task", "rows", "seed", "group", "time", "measure"]  # explore's arguments


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "read a table, choose k, report the held-out error, and save two figures"
    parser = subcommands.add_parser("explore", help=about, description=about)
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a table as text (such as CSV), ARFF or xlsx")
    add("--task", choices=list(TASKS), help="default: chosen from the target")
    add("--out", metavar="DIR", type=Path, default=Path(), help="for the figures (default: here)")
    sample = "study a random N rows of a longer table (default: %(default)s)"
    add("--rows", metavar="N", type=int, default=MAX_ROWS, help=sample)
    add("--seed", metavar="N", type=int, default=0, help="for the random splits (default: 0)")
    add("--measure", choices=list(MEASURES), help="default: chosen from the sizes of the classes")
    _add_splitting(parser)
    reading = parser.add_argument_group("reading", "A COLUMN is a name, or a position from 0.")
    for name, settings in READING.items():
        reading.add_argument(f"--{name}", **settings)
    own_markers = "markers of a missing cell in one column; may be given again for another"
    settings = {"action": "append", "nargs": "+", "default": [], "help": own_markers}
    reading.add_argument("--missing-in", metavar=("COLUMN TEXT", "TEXT"), **settings)
    parser.set_defaults(run=run)


def _add_splitting(parser: argparse.ArgumentParser) -> None:
    """Add the options for rows that are not independent."""
    add = parser.add_argument_group("splitting").add_mutually_exclusive_group().add_argument
    together = "keep together the rows that agree in this column (default: an id with 10+ values)"
    add("--group", metavar="NAME", help=together)
    add("--no-group", dest="group", action="store_const", const=False, help="split at random")
    in_order = "predict from earlier rows, going by this column; without one, by the file's order"
    add("--time", metavar="NAME", nargs="?", const=True, help=in_order)


def run(options: argparse.Namespace) -> None:
    """Read, study and save, saying what happens. An error names the flag that would mend it."""
    from ..plots.held_out import study_figures  # matplotlib is slow to load

    for flag, least in {"rows": FEWEST_ROWS, "seed": 0, "skip": 0}.items():
        checks.whole_number(getattr(options, flag), f"--{flag}", least)
    file, folder = options.file.expanduser(), options.out.expanduser()
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ValueError(f"Cannot save figures in {folder}. Name another folder with --out.")
    if file.is_file() and file.stat().st_size > LARGE_FILE:
        print(f"Reading {file.stat().st_size / 1e6:.0f} MB...", file=sys.stderr)
    try:
        reading = {name: getattr(options, name) for name in READING}
        reading["missing"] = markers(options)
        data = read_table(file, **reading)
        say(summary(data), "")
        settings = {name: getattr(options, name) for name in STUDYING}
        found = study.explore(data, progress=Ticker(), **settings)
    except TableError as error:
        raise ValueError(error.spelled(Option.as_flag)) from None
    say(repr(found), "")
    for path in save(study_figures(found, str(data.target_name)), folder, file.stem):
        say(f"Saved {path}")


def markers(options: argparse.Namespace) -> dict[str | None, list[str]]:
    """The markers of a missing cell, by column. Those under None hold for all columns."""
    by_column: dict[str | None, list[str]] = {None: options.missing}
    for column, *texts in options.missing_in:
        if not texts:
            raise ValueError("--missing-in takes a column and a marker: --missing-in sugar 0.")
        by_column.setdefault(column, []).extend(texts)
    return by_column


def summary(data: Dataset) -> str:
    """What was read."""
    size = f"{count(len(data.X), 'example')}, {count(len(data.feature_names), 'feature')}"
    return f"{data.description}\n{size}: {listing(data.feature_names)}."


def say(*texts: str) -> None:
    """Print text from a user's file, escaping what the terminal would obey or could not show."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in "\n".join(texts).split("\n"):
        print(show(line).encode(encoding, "backslashreplace").decode(encoding), flush=True)


def save(figures: dict[str, bytes], folder: Path, stem: str) -> list[Path]:
    """Write the figures as new files. If a name is taken, they all get the next free number."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        suffix = f"_{number}" if number > 1 else ""
        paths = [folder / f"{stem}_{name}{suffix}.png" for name in figures]
        if not any(map(os.path.lexists, paths)):
            break
    for path, content in zip(paths, figures.values()):
        with path.open("xb") as file:
            file.write(content)
    return paths


class Ticker:
    """Announces a step only if the user has been kept waiting since the last announcement."""

    def __init__(self) -> None:
        self.last = time.monotonic()

    def __call__(self, step: str) -> None:
        if time.monotonic() - self.last >= PATIENCE:
            print(f"{step}...", file=sys.stderr, flush=True)
            self.last = time.monotonic()
