"""Where the bundled data sets and notebooks lie."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """The folder: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "_bundled" / folder
    return inside if inside.is_dir() else package.parent / folder
