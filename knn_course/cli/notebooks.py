"""`knn-course notebooks DIR`: copy the lessons to a folder of one's own."""

import argparse
import os
import shlex
from pathlib import Path
from typing import Any

from .._support.bundled_files import bundled


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "copy the lessons to a folder, leaving any file that is already there"
    parser = subcommands.add_parser("notebooks", help=about, description=about)
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Copy each lesson that the folder lacks, and say what became of every one."""
    folder = options.folder.expanduser()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in sorted(bundled("notebooks").glob("[0-9][0-9]_*.ipynb")):
        print(f"{lesson.name}: {copy_unless_present(lesson, folder / lesson.name)}")
    print(f"Open them with: jupyter lab {shlex.quote(str(folder))}")


def copy_unless_present(source: Path, target: Path) -> str:
    """Copy a file, but never over another. Returns what happened, in words."""
    content = source.read_bytes()
    if not os.path.lexists(target):
        with target.open("xb") as file:
            file.write(content)
        return "copied"
    if target.is_file() and target.read_bytes() == content:
        return "up to date"
    return "kept yours, which differs (rename it to get a fresh copy)"
