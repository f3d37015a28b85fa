"""The data sets that ship with the course. Their terms are in the README beside the files."""

import csv

import numpy as np

from .._support import checks
from .._support.bundled_files import bundled
from .._support.types import Array
from .dataset import Dataset

UCI = "UCI Machine Learning Repository, CC BY 4.0"
TABLES = {  # name: (what it is, whose it is)
    "auto_mpg": (
        "Cars of 1970 to 1982 and their fuel use in miles per gallon; a few cells are missing.",
        f"StatLib (1983), Quinlan (1993); {UCI}",
    ),
    "breast_cancer": (
        "Measurements of cell nuclei in images of breast tumors, benign or malignant.",
        f"Wolberg, Street and Mangasarian; {UCI}",
    ),
    "digits": (
        "Handwritten digits as 8 by 8 images, each pixel from 0 to 16.",
        f"Alpaydin and Kaynak (1998); {UCI}",
    ),
    "effect": (
        "The lecture's four-row example of regression.",
        "João Gama, Nearest Neighbors (2020), with the column names translated",
    ),
    "geyser": (
        "Eruptions of Old Faithful: the wait before each and its duration, in minutes.",
        "Azzalini and Bowman (1990)",
    ),
    "iris": (
        "Iris flowers of three species, with sepals and petals measured in cm.",
        f"Anderson (1935), Fisher (1936); {UCI}",
    ),
    "mcycle": (
        "Head acceleration in g, against milliseconds after a simulated motorcycle crash.",
        "Silverman (1985)",
    ),
    "penguins": (
        "Antarctic penguins of three species, in words and numbers; some cells are missing.",
        "Gorman, Williams and Fraser (2014); Horst, Hill and Gorman; CC0",
    ),
    "promoters": (
        "E. coli DNA sequences of 57 letters, half of which are promoters.",
        f"Harley and Reynolds; Towell, Shavlik and Noordewier; {UCI}",
    ),
    "snippets": (
        "Single sentences on four topics, model-written and model-labelled: a toy, not real text.",
        "written for this course by a language model; MIT license",
    ),
    "soybean": (
        "Symptoms of diseased soybean plants, in words; some cells are missing.",
        f"Michalski and Chilausky (1980); {UCI}",
    ),
    "weather": (
        "Fourteen days, and whether a game was played; temperature in °F, humidity in percent.",
        "Quinlan's play table, translated from João Gama, Nearest Neighbors (2020)",
    ),
    "wine": (
        "Chemical analyses of wines from three cultivars, on very different scales.",
        f"Forina et al.; Aeberhard; {UCI}",
    ),
}
MODEL = "embedded by all-MiniLM-L6-v2, Apache 2.0"
ARRAYS = {
    "definitions": (
        'Definitions of nouns, each embedded as 384 numbers. See the columns "word" and "text".',
        f"WordNet 3.0, © 2006 Princeton University, WordNet license; {MODEL}",
    ),
    "fashion": (
        "Photos of ten kinds of clothing as 28 by 28 images, each pixel from 0 to 255.",
        "Fashion-MNIST: Xiao, Rasul and Vollgraf (2017), © Zalando SE, MIT license",
    ),
    "searches": (
        'Short texts to try on the definitions, embedded in the same way. See the column "text".',
        f"written for this course by a language model, MIT license; {MODEL}",
    ),
}


def names() -> list[str]:
    """The names that `load` knows."""
    return sorted(TABLES | ARRAYS)


def load(name: str) -> Dataset:
    """A bundled data set, freshly read, so that changing it harms no other.

    >>> iris = load("iris")
    >>> iris.X.shape, iris.target_name, iris.feature_names[:2]
    ((150, 4), 'species', ['sepal_length', 'sepal_width'])
    """
    about, credit = checks.choice(name, TABLES | ARRAYS, "The data set")
    read = _table if name in TABLES else _arrays
    return read(name, f"{about} Credit: {credit}.")


def _table(name: str, description: str) -> Dataset:
    with (bundled("datasets") / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    columns = [_typed(cells) for cells in zip(*rows)]
    y, target = None, None
    if name != "geyser":
        y, target = checks.targets(columns.pop()), header.pop()
        y = y.astype(int) if name == "digits" else y
    X = columns[0] if name in ("promoters", "snippets") else np.column_stack(columns)
    return Dataset(X, y, header, target, description)


def _arrays(name: str, description: str) -> Dataset:
    """Images or embeddings. They are stored as one byte to a number, to keep the package small."""
    with np.load(bundled("datasets") / f"{name}.npz") as file:
        (_, stored), (target, y), *others = file.items()
    X, prefix = stored.astype(float), "pixel_"
    if name != "fashion":
        X /= np.linalg.norm(X, axis=1, keepdims=True)  # the model's vectors have length 1
        prefix = "e"
    feature_names = [f"{prefix}{j}" for j in range(X.shape[1])]
    return Dataset(X, y, feature_names, target, description, dict(others))


def _typed(cells: tuple[str, ...]) -> Array:
    """A column as numbers if it is that, and otherwise as words."""
    try:
        return np.array([np.nan if cell == "NA" else float(cell) for cell in cells])
    except ValueError:
        return np.array([None if cell == "NA" else cell for cell in cells], dtype=object)
