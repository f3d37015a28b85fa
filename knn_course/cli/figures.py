"""`knn-course figures DIR`: save the lessons' figures, for slides."""

import argparse
import os
from pathlib import Path
from typing import Any

from .._support.bundled_files import label, lessons


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "save the lessons' figures for slides, leaving any file that is already there"
    parser = subcommands.add_parser("figures", help=about, description=about)
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="made if it does not exist")
    add("--format", choices=["png", "svg", "pdf"], default="png", help="default: %(default)s")
    only = "only these lessons (default: all)"
    add("--lesson", metavar="N", type=label, action="extend", nargs="+", default=[], help=only)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Run each lesson, save its figures, and say what became of every one."""
    from ..plots import slides  # matplotlib is slow to load

    picked, folder = chosen(options.lesson), options.folder.expanduser()
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ValueError(f"Cannot save figures in {folder}; name a folder that you can write to.")
    folder.mkdir(parents=True, exist_ok=True)
    saved = []
    for i, lesson in enumerate(picked, start=1):
        print(f"Running {lesson.stem} ({i} of {len(picked)})", flush=True)
        for name, content in slides.lesson_figures(lesson, options.format).items():
            saved.append(save_unless_present(content, folder / name))
            print(f"  {name}" + ("" if saved[-1] else ": kept the file that is already there"))
    print(f"Saved {sum(saved)} of {len(saved)} figures in {folder}")


def chosen(labels: list[int | str]) -> list[Path]:
    """The lessons and appendices with these numbers and letters, or all of them."""
    known = lessons()
    if unknown := [each for each in labels if each not in known]:
        raise ValueError(f"There is no lesson {unknown[0]}; they are {', '.join(map(str, known))}.")
    return [file for each, file in known.items() if each in labels or not labels]


def save_unless_present(content: bytes, path: Path) -> bool:
    """Write a file, but never over another. Was it written?"""
    if os.path.lexists(path):
        return False
    with path.open("xb") as file:
        file.write(content)
    return True
