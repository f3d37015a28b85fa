"""Data for the course: real tables by name, seeded generators, and files of one's own."""

from .bundled import load, names
from .dataset import Dataset
from .example_files import example_file
from .generators import clinic, gaussians, moons, sine, with_noise_features
from .reading.errors import TableError
from .reading.reader import read_table

__all__ = [
    "Dataset",
    "TableError",
    "clinic",
    "example_file",
    "gaussians",
    "load",
    "moons",
    "names",
    "read_table",
    "sine",
    "with_noise_features",
]
