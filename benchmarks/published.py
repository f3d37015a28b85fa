"""Compare the package with published results: `python benchmarks/published.py FOLDER`.

The data belongs to others and is not in this repository. docs/accuracy.md lists the files.
"""

import csv
import sys
from pathlib import Path

import numpy as np

from knn_course import KNNClassifier
from knn_course.local_regression import LocalRegression

MIXTURE_ERRORS = {1: 0.295518, 7: 0.224503, 15: 0.250597}


def read(path):
    return np.loadtxt(path, delimiter=",", skiprows=1)


def uci(folder):
    """(what, ours, published) for the accuracies that come with optdigits and pendigits."""
    with (folder / "uci_knn_tables.csv").open() as file:
        for row in csv.DictReader(file):
            name, k = row["dataset"], int(row["k"])
            train, test = (read(folder / f"{name}_{part}.csv") for part in ("train", "test"))
            model = KNNClassifier(k).fit(train[:, :-1], train[:, -1])
            percent = 100 * model.score(test[:, :-1], test[:, -1])
            yield f"{name}, k = {k}", f"{percent:.2f}", row["published"]


def mixture(folder):
    """The same for the expected errors on Hastie, Tibshirani and Friedman's mixture."""
    train, lattice = read(folder / "mixture_train.csv"), read(folder / "mixture_lattice.csv")
    points, marginal, chance_of_1 = lattice[:, :2], lattice[:, 2], lattice[:, 3]

    def expected_error(predicted):
        return f"{marginal @ np.where(predicted == 1, 1 - chance_of_1, chance_of_1):.6f}"

    yield "mixture, Bayes", expected_error(chance_of_1 > 0.5), "0.210119"
    for k, published in MIXTURE_ERRORS.items():
        model = KNNClassifier(k).fit(train[:, :2], train[:, 2])
        yield f"mixture, k = {k}", expected_error(model.predict(points)), f"{published:.6f}"
    yield "mixture, k = 15, training", f"{1 - model.score(train[:, :2], train[:, 2]):.3f}", "0.155"


def loess(folder):
    """The same for R's loess(dist ~ speed, cars, surface = "direct"), to its six decimals."""
    cars, fits = read(folder / "cars.csv"), read(folder / "cars_loess_direct.csv")
    model = LocalRegression(span=0.75, degree=2).fit(cars[:, :1], cars[:, 1])
    for (speed, published), ours in zip(fits, model.predict(fits[:, :1])):
        yield f"loess, speed = {speed:g}", f"{ours:.6f}", f"{published:.6f}"


def lowess(folder):
    """The same for R's lowess(x, y, f = 0.25, iter = 0) on Cleveland's example, to four."""
    rows = read(folder / "cleveland_lowess.csv")
    X, y = rows[:, :1], rows[:, 1]
    predicted = LocalRegression(span=0.25, degree=1).fit(X, y).predict(X)
    for i, (ours, published) in enumerate(zip(predicted, rows[:, 2])):
        yield f"lowess, row {i}", f"{ours:.4f}", f"{published:.4f}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sources = (uci, mixture, loess, lowess)
    results = [row for source in sources for row in source(Path(sys.argv[1]))]
    for what, ours, published in results:
        print(f"{what:28}{ours:>10}{published:>10}  {'same' if ours == published else 'DIFFERENT'}")
    misses = sum(ours != published for _, ours, published in results)
    print(f"{len(results) - misses} of {len(results)} reproduced")
    sys.exit(misses > 0)
