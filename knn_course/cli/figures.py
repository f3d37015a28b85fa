"""`knn-course figures DIR`: save the lessons' figures, for slides."""

import argparse
import os
from pathlib import Path
from typing import Any

from .._support.bundled_files import bundled


def register(subcommands: Any) -> None:
    """Add the subcommand."""
    about = "save the lessons' figures for slides, leaving any file that is already there"
    parser = subcommands.add_parser("figures", help=about, description=about)
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="made if it does not exist")
    add("--format", choices=["png", "svg", "pdf"], default="png", help="default: %(default)s")
    only = "only these lessons (default: all)"
    add("--lesson", metavar="N", type=int, action="extend", nargs="+", default=[], help=only)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Run each lesson, save its figures, and say what became of every one."""
    from ..plots import slides  # matplotlib is slow to load

    lessons, folder = chosen(options.lesson), options.folder.expanduser()
    if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ValueError(f"Cannot save figures in {folder}; name a folder that you can write to.")
    folder.mkdir(parents=True, exist_ok=True)
    saved = []
    for i, lesson in enumerate(lessons, start=1):
        print(f"Running {lesson.stem} ({i} of {len(lessons)})", flush=True)
        for name, content in slides.lesson_figures(lesson, options.format).items():
            saved.append(save_unless_present(content, folder / name))
            print(f"  {name}" + ("" if saved[-1] else ": kept the file that is already there"))
    print(f"Saved {sum(saved)} of {len(saved)} figures in {folder}")


def chosen(numbers: list[int]) -> list[Path]:
    """The lessons with these numbers, or all of them."""
    files = sorted(bundled("notebooks").glob("[0-9][0-9]_*.ipynb"))
    lessons = {int(file.name[:2]): file for file in files}
    if unknown := set(numbers) - set(lessons):
        raise ValueError(f"There is no lesson {min(unknown)}; they run from 1 to {max(lessons)}.")
    return [file for number, file in lessons.items() if number in numbers or not numbers]


def save_unless_present(content: bytes, path: Path) -> bool:
    """Write a file, but never over another. Was it written?"""
    if os.path.lexists(path):
        return False
    with path.open("xb") as file:
        file.write(content)
    return True
