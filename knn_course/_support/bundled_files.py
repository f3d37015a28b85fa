"""Where the bundled data sets and notebooks lie."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """The folder: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "_bundled" / folder
    return inside if inside.is_dir() else package.parent / folder


def lessons() -> dict[int | str, Path]:
    """The notebooks in order: the lessons by number, then the appendices by letter."""
    return {label(path.name): path for path in sorted(bundled("notebooks").glob("*.ipynb"))}


def label(name: str) -> int | str:
    """The number or letter that a name starts with.

    >>> label("04_choosing_k.ipynb"), label("a_numpy"), label("12")
    (4, 'A', 12)
    """
    start = name.partition("_")[0]
    return int(start) if start.isdecimal() else start.upper()
