"""Exercises for lesson 15: your own data."""

from typing import Any

import numpy as np

from ... import KNNClassifier, OneNN, Scaled, datasets, validation
from ..._support.types import Array, Ints
from .. import (
    Case,
    Given,
    Rng,
    Worked,
    by_hand,
    experiment,
    minor,
    prose,
    table,
    ties,
    write_function,
)
from ._draws import labels, seed


def a_split_survey(rng: Rng) -> Given:
    kinds, heights = labels(rng, 9), rng.integers(5, 20, size=9)
    if len(ties.modes(kinds[:5])) > 1 or len(ties.modes(kinds[5:])) > 1 or heights[:5].sum() % 5:
        return None
    trees = table({"part": ["training"] * 5 + ["test"] * 4, "kind": kinds, "height": heights})
    return {"kinds": kinds, "heights": heights, "trees": trees}


def baselines(kinds: Array, heights: Ints, learn_from: slice = slice(5)) -> dict[str, float]:
    commonest, mean = min(ties.modes(kinds[learn_from])), heights[learn_from].mean()
    wrong, residuals = kinds[5:] != commonest, heights[5:] - mean
    return {"kind": wrong.mean(), "height": np.sqrt(np.mean(residuals**2))}


@by_hand(
    """
    A baseline ignores the features, so they are not shown. Find its error on the test rows for
    each of two targets: for the kind, the error rate as a share between 0 and 1; for the height,
    the root mean squared error.

    {{trees}}
    """,
    difficulty="easy",
    given=a_split_survey,
    hints=[
        "The baseline gives the commonest kind, or the mean height, of the training rows.",
        "For the height, square the four misses, average them, and take the root.",
    ],
    mistakes={
        "The baseline was fitted on the test rows. It may see only the training rows.": (
            lambda kinds, heights: baselines(kinds, heights, learn_from=slice(5, None))
        ),
        "That is the mean absolute error. Square, average, and take the root.": lambda heights: {
            "height": np.abs(heights[5:] - heights[:5].mean()).mean()
        },
        "The baseline for a number is the mean, not the median.": (
            lambda heights: {
                "height": np.sqrt(np.mean((heights[5:] - np.median(heights[:5])) ** 2))
            }
        ),
    },
    shares=["kind"],
    rare_mistakes={
        "That is the number of errors. Divide by the number of test rows.": lambda kinds, heights: {
            "kind": 4 * baselines(kinds, heights)["kind"]
        },
        "The test rows took part in the mean height.": (
            lambda kinds, heights: {"height": baselines(kinds, heights, slice(None))["height"]}
        ),
        "The squares were added, but not averaged.": lambda kinds, heights: {
            "height": 2 * baselines(kinds, heights)["height"]
        },
        "That is the error on the training rows. Measure it on the test rows.": lambda heights: {
            "height": heights[:5].std()
        },
    },
)
def baseline_errors(kinds: Array, heights: Ints) -> Worked:
    commonest, mean = min(ties.modes(kinds[:5])), heights[:5].mean()
    yield f"In training, the commonest kind is {commonest}, and the mean height is {mean:g}."
    yield f"The kind is wrong on {np.sum(kinds[5:] != commonest)} of the 4 test rows."
    residuals = heights[5:] - mean
    yield f"The residuals are {prose(residuals)}, whose squares add up to {sum(residuals**2):g}."
    yield "Divide that by 4, and take the root."
    return baselines(kinds, heights)


def a_line(rng: Rng, size: int) -> Case:
    def cell() -> str:
        whole, tenths = rng.integers(200), rng.integers(10)
        numbers = [f"{whole}", f"{whole},{tenths}", f"-{whole % 9},{tenths}"]
        usual = [*numbers, "?", "", "none", "pear", "red, spotted"]
        odd = ["0", "0,0", f"{whole},0{tenths}5", "Pear", "St. Ives", "ripe?", "3 pears", "-", "NA"]
        return str(rng.choice(usual + odd * (size > 2)))

    return (";".join(cell() for _ in range(size + 2)),)


def value(cell: str, missing: tuple[str, ...] = ("?", "")) -> Any:
    if cell in missing:
        return None
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return cell


@write_function(
    """
    Read one line of a file whose cells are separated by semicolons, and whose decimal mark is a
    comma. Return a list with a value for each cell: `None` if it is empty or `?`, a float if it
    is a number, and otherwise its text, unchanged. There are no quotes, and no spaces to strip.
    """,
    difficulty="medium",
    cases=a_line,
    edge_cases=[("7,5;;none",), ("0;Pear;ripe?",), (";0,25;",), ("12",)],
    hints=[
        '`line.split(";")` gives the cells, the empty ones included.',
        'Try `float(cell.replace(",", "."))`, and keep the cell if that raises a `ValueError`.',
    ],
    mistakes={
        "A number with a decimal comma stayed text. `float` needs a point.": lambda line: [
            cell if "," in cell else value(cell) for cell in line.split(";")
        ],
        minor("A negative number stayed text. Let `float` decide what is a number."): lambda line: [
            cell if cell.startswith("-") else value(cell) for cell in line.split(";")
        ],
        minor("Commas in text became points too. Only numbers have a decimal mark."): (
            lambda line: [value(cell) for cell in line.replace(",", ".").split(";")]
        ),
        minor("The word `none` was read as missing. It is a value."): lambda line: [
            value(cell, missing=("?", "", "none")) for cell in line.split(";")
        ],
        minor("The number 0 was read as missing. Test the cell's text, not its value."): (
            lambda line: [value(cell) or None for cell in line.split(";")]
        ),
        "Text was put in lower case. Leave it unchanged.": lambda line: [
            value(cell) for cell in line.lower().split(";")
        ],
        "Empty cells were dropped, which shifts the later columns.": lambda line: [
            value(cell) for cell in line.split(";") if cell
        ],
    },
    off_limits=["datasets.read_table"],
    rare_mistakes={
        "An empty cell stayed text. It is missing, like `?`.": lambda line: [
            value(cell, missing=("?",)) for cell in line.split(";")
        ],
        "`?` stayed text. It is missing, like an empty cell.": lambda line: [
            value(cell, missing=("",)) for cell in line.split(";")
        ],
        "The line was split at its commas. Its cells are separated by semicolons.": lambda line: [
            value(cell) for cell in line.split(",")
        ],
        "The numbers are still text. Turn them into floats.": lambda line: [
            None if value(cell) is None else cell for cell in line.split(";")
        ],
    },
)
def read_line(line: str) -> list[Any]:
    """The cells of the line: numbers as floats, missing cells as None, and the rest as text."""
    return [value(cell) for cell in line.split(";")]


def with_ids(features: list[str], seed: int, model: Any, stratified: bool = True) -> dict[str, int]:
    wine = datasets.load("wine").select(*features)
    X, y = np.column_stack([np.arange(1, 179), wine.X]), np.asarray(wine.y)
    stratify = y if stratified else None
    train, test = validation.hold_out(178, test_share=0.25, stratify=stratify, seed=seed)
    tomorrow = np.column_stack([np.full(len(test), 179), wine.X[test]])
    tables = {
        "no id": (wine.X[train], wine.X[test]),
        "id": (X[train], X[test]),
        "new id": (X[train], tomorrow),
    }
    return {
        name: int(np.sum(model.fit(stored, y[train]).predict(Q) != y[test]))
        for name, (stored, Q) in tables.items()
    }


def two_wine_features(rng: Rng) -> Given:
    names = datasets.load("wine").feature_names
    return {"features": [names[j] for j in rng.choice(13, 2, replace=False)], "seed": seed(rng)}


@experiment(
    """
    The wine table is sorted by class. Take `wine = datasets.load("wine").select{{features}}`,
    and split it with `validation.hold_out(178, test_share=0.25, stratify=wine.y,
    seed={{seed}})`. Fit `Scaled(OneNN())` to the training rows, and count the test rows that it
    gets wrong:

    - `"no id"`: with those two features;
    - `"id"`: with a third column, which numbers the rows of the whole table from 1 to 178;
    - `"new id"`: with that same model, when every test row has the id 179, as a new wine would.
    """,
    difficulty="hard",
    given=two_wine_features,
    hints=[
        "Add the column before you split: `np.column_stack([np.arange(1, 179), wine.X])`.",
        "For the last part, copy `X[test]` and set its id column to 179. Do not fit again.",
    ],
    mistakes={
        "The features were not scaled. Wrap the model in `Scaled`.": (
            lambda features, seed: with_ids(features, seed, OneNN())
        ),
        "The test rows kept their own ids. Set each to 179 for the last part.": (
            lambda features, seed: {"new id": with_ids(features, seed, Scaled(OneNN()))["id"]}
        ),
    },
    rare_mistakes={
        "These are shares. The question asks for counts.": lambda features, seed: {
            name: wrong / 45 for name, wrong in leaking_ids(features, seed).items()
        },
        "These are the right predictions. Count the wrong ones.": lambda features, seed: {
            name: 45 - wrong for name, wrong in leaking_ids(features, seed).items()
        },
        "Five neighbors voted. The model is `Scaled(OneNN())`.": lambda features, seed: with_ids(
            features, seed, Scaled(KNNClassifier())
        ),
        "The split was not stratified. Pass `stratify=wine.y`.": (
            lambda features, seed: with_ids(features, seed, Scaled(OneNN()), stratified=False)
        ),
    },
)
def leaking_ids(features: list[str], seed: int) -> dict[str, int]:
    """The id gives away the class of a held-out row, and pulls every new wine to the last class."""
    wine = datasets.load("wine").select(*features)
    y = np.asarray(wine.y)
    train, test = validation.hold_out(178, test_share=0.25, stratify=y, seed=seed)
    plain = Scaled(OneNN()).fit(wine.X[train], y[train])

    X = np.column_stack([np.arange(1, 179), wine.X])
    numbered = Scaled(OneNN()).fit(X[train], y[train])
    tomorrow = X[test].copy()
    tomorrow[:, 0] = 179
    return {
        "no id": int(np.sum(plain.predict(wine.X[test]) != y[test])),
        "id": int(np.sum(numbered.predict(X[test]) != y[test])),
        "new id": int(np.sum(numbered.predict(tomorrow) != y[test])),
    }
