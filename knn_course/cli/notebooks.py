"""`knn-course notebooks DIR`: copy the lessons to a folder of one's own, or renew them there."""

import argparse
import shlex
from pathlib import Path
from typing import Any

from .._support import working_copy
from .._support.bundled_files import bundled


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "copy the lessons to a folder, or renew those there that you have not changed"
    parser = subcommands.add_parser("notebooks", help=about, description=about)
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Bring the folder up to date, and say what became of every lesson."""
    folder = options.folder.expanduser()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a folder for the lessons.")
    if folder.resolve() == bundled("notebooks").resolve():
        raise ValueError(f"{folder} holds the originals; name another folder, such as my-course.")
    folder.mkdir(parents=True, exist_ok=True)
    for line in working_copy.update(folder):
        print(line)
    print(f"Open them with: jupyter lab {shlex.quote(str(folder))}")
