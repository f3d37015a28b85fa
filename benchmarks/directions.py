"""PCA, whitening and NCA beside scikit-learn's, each with its default solver.

    python benchmarks/directions.py [WORD]

With WORD, only the rows that hold it are run. A time is that of `fit_transform`, and a ratio over
1 is in our favor. The rows for all 60,000 images need `apt-get install dataset-fashion-mnist`.
"""

import runpy
import sys
from pathlib import Path

import numpy as np
from sklearn import decomposition, neighbors
from timing import best_time, describe_machine, duration, print_header, print_row

from knn_course import datasets
from knn_course.projections import NCA, PCA, Whiten
from knn_course.scaling import StdScaler

BUILDER = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "build_datasets.py"))


def fading(m, n):
    """Random columns whose spreads fall off, as those of real data do."""
    return np.random.default_rng(0).normal(size=(m, n)) / np.sqrt(np.arange(1, n + 1))


def contests():
    iris, digits, fashion = map(datasets.load, ["iris", "digits", "fashion"])
    noise = np.random.default_rng(0).normal(size=(2000, 2000))
    tables = {
        "iris": (iris.X, 2),
        "digits": (digits.X, 30),
        "images": (fashion.X, 30),
        "few images": (fashion.X[:200], 30),
        "tall": (fading(500_000, 10), 2),
        "wide": (fading(400, 10_000), 30),
        "square": (fading(3000, 3000), 30),
        "square noise": (noise, 30),
    }
    if BUILDER["FASHION"].exists():
        tables["all images"] = BUILDER["fashion_mnist"]("train")[0].astype(float), 30
    for name, (X, count) in tables.items():
        yield name, X, None, PCA(count), decomposition.PCA(count)
        if "square" not in name:
            yield name, X, None, Whiten(), decomposition.PCA(whiten=True)

    reduced = PCA(30).fit_transform(fashion.X)
    for name, X, y, count in [
        ("iris", iris.X, iris.y, 2),
        ("digits", digits.X, digits.y, 2),
        ("few images", fashion.X[:300], fashion.y[:300], 10),
        ("reduced images", reduced[:1000], fashion.y[:1000], None),
        ("reduced images", reduced, fashion.y, 2),
    ]:
        theirs = neighbors.NeighborhoodComponentsAnalysis(count)
        yield name, StdScaler().fit_transform(X) if count != 10 else X / 255, y, NCA(count), theirs


def seconds(transformer, X, y):
    return best_time(lambda: transformer.fit_transform(X, y), budget=0.7)[0]


if __name__ == "__main__":
    print(describe_machine("scikit-learn"))
    print_header("Method", "Table", "m × n", "Ours", "scikit-learn", "Ratio")
    for name, X, y, ours, theirs in contests():
        if all(word in f"{ours} {name}" for word in sys.argv[1:]):
            times = seconds(ours, X, y), seconds(theirs, X, y)
            shape = f"{len(X):,} × {X.shape[1]:,}"
            print_row(f"`{ours}`", name, shape, *map(duration, times), f"{times[1] / times[0]:.2f}")
