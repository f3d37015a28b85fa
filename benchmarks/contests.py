"""The contests of speed.py: the same work for this package and for its peers.

Each function makes its data and returns the contestants, ours first. A contestant returns its
answer, and builds or fits from scratch, through the public interface. The entry "compare", if any,
turns each answer into what is compared, outside the timing.
"""

import warnings
from functools import partial

import numpy as np
from imblearn.under_sampling import CondensedNearestNeighbour
from pykdtree.kdtree import KDTree as PyKDTree
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.spatial import cKDTree
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, NearestNeighbors
from statsmodels.nonparametric.kernel_regression import KernelReg

from knn_course import (
    KNNClassifier,
    KNNRegressor,
    OneNN,
    datasets,
    density,
    distances,
    editing,
    feature_selection,
    nearest,
    validation,
)
from knn_course.local_regression import LocalRegression
from knn_course.weighting import Gaussian

warnings.simplefilter("ignore", FutureWarning)


def gaussian_points(m, queries, n):
    return np.split(np.random.default_rng(0).normal(size=(m + queries, n)), [m])


def search(m, n, queries, k, metric="euclidean"):
    X, Q = gaussian_points(m, queries, n)

    def scikit_learn(algorithm):
        peer = NearestNeighbors(n_neighbors=k, algorithm=algorithm, metric=metric)
        return peer.fit(X).kneighbors(Q)[1]

    def flat_index():
        import faiss  # not at the top: merely importing it first halves scikit-learn's speed

        index = faiss.IndexFlatL2(n)
        index.add(X.astype(np.float32))
        return index.search(Q.astype(np.float32), k)[1]

    # Where two of scikit-learn's algorithms might win, both run, and the faster one counts.
    algorithms = ["kd_tree"] * (n <= 6) + ["brute"] * (n >= 6)
    contestants = {"ours": lambda: nearest(X, Q, k, metric)[1]}
    contestants |= {f"scikit-learn/{name}": partial(scikit_learn, name) for name in algorithms}
    if n <= 3:
        contestants["cKDTree"] = lambda: cKDTree(X).query(Q, k)[1]
        contestants["pykdtree"] = lambda: PyKDTree(X).query(Q, k)[1]
    elif n >= 16 and metric == "euclidean":
        contestants["faiss"] = flat_index
    return contestants


def iris_surface(k):
    iris = datasets.load("iris")
    X, y = iris.X[:, :2], iris.y
    grid = np.stack(np.meshgrid(np.linspace(4, 8.3, 400), np.linspace(1.7, 4.7, 400)), axis=-1)
    Q = grid.reshape(-1, 2)
    return {
        "ours": lambda: KNNClassifier(k).fit(X, y).predict(Q),
        "scikit-learn": lambda: KNeighborsClassifier(k).fit(X, y).predict(Q),
    }


def error_by_k():
    digits, ks = datasets.load("digits"), range(1, 51)
    X, y = digits.X, digits.y

    def grid_search():
        peer = GridSearchCV(
            KNeighborsClassifier(), {"n_neighbors": ks}, cv=validation.k_fold(len(y), 10, y)
        )
        return 1 - peer.fit(X, y).cv_results_["mean_test_score"]

    return {
        "ours": lambda: validation.error_by_k(KNNClassifier(), X, y, ks).validation,
        "GridSearchCV": grid_search,
    }


def condensing():
    """The peer condenses class by class, so compare what the kept rows predict."""
    data = datasets.moons(2000, noise=0.3)

    def predictions(kept):
        return OneNN().fit(data.X[kept], data.y[kept]).predict(data.X)

    def imbalanced_learn():
        peer = CondensedNearestNeighbour(random_state=0)
        peer.fit_resample(data.X, data.y)
        return peer.sample_indices_

    return {
        "ours": lambda: editing.condense(data.X, data.y),
        "compare": predictions,
        "imbalanced-learn": imbalanced_learn,
    }


def forward_selection():
    """Near-equal candidates may be picked differently, so compare the errors of the sets chosen."""
    data = datasets.load("breast_cancer")
    X, y = data.X, data.y

    def sequential():
        folds = validation.k_fold(len(y), 5, y)
        peer = SequentialFeatureSelector(KNeighborsClassifier(), n_features_to_select=5, cv=folds)
        return peer.fit(X, y).get_support(indices=True)

    return {
        "ours": lambda: feature_selection.forward(KNNClassifier(), X, y, 5, folds=5),
        "compare": lambda chosen: np.array(
            validation.cross_error(KNNClassifier(), X[:, chosen], y, 5)
        ),
        "SequentialFeatureSelector": sequential,
    }


def kernel_regression(degree):
    (X, Q), h = gaussian_points(5000, 2000, 2), 0.3
    y, weights = np.sin(X[:, 0]) + X[:, 1] ** 2, Gaussian(2 * h**2)
    model = LocalRegression(weights) if degree else KNNRegressor(None, weights=weights)
    kind = "ll" if degree else "lc"
    return {
        "ours": lambda: model.fit(X, y).predict(Q),
        "KernelReg": lambda: KernelReg(y, X, "cc", kind, bw=[h, h]).fit(Q)[0],
    }


def kernel_density():
    X, Q = gaussian_points(5000, 2000, 2)
    return {
        "ours": lambda: density.KernelDensity(bandwidth=0.3).fit(X).score_samples(Q),
        "scikit-learn": lambda: KernelDensity(bandwidth=0.3).fit(X).score_samples(Q),
    }


def edit_distance():
    letters = np.random.default_rng(0).choice(list("acgt"), (2, 1000, 57))
    A, B = (["".join(row) for row in half] for half in letters)
    return {
        "ours": lambda: distances.pairwise(A, B, "edit"),
        "RapidFuzz": lambda: cdist(A, B, scorer=Levenshtein.distance),
    }


def search_row(m, n, queries, k):
    name = f"Search, m = {m:,}, n = {n}, k = {k}, {queries:,} queries"
    return name, partial(search, m, n, queries, k)


MANY_FEATURES = dict(
    search_row(m, n, 10_000, k)
    for m, n, k in [
        (20_000, 16, 5),
        (100_000, 16, 10),
        (50_000, 64, 5),
        (100_000, 128, 10),
        (20_000, 784, 5),
    ]
)
FEW_FEATURES = dict(
    search_row(m, n, 100_000, k)
    for m, n, k in [(100_000, 2, 5), (100_000, 3, 10), (1_000_000, 2, 10), (1_000_000, 3, 5)]
)
SURFACES = {f"Iris surface, 400 × 400, k = {k}": partial(iris_surface, k) for k in (1, 5, 25)}
CONTESTS = {
    **MANY_FEATURES,
    **FEW_FEATURES,
    **dict([search_row(100_000, 6, 20_000, 5)]),
    **SURFACES,
    "Error for k = 1 to 50, digits, 10 folds": error_by_k,
    "Condensing, m = 2,000": condensing,
    "Forward selection, 5 of 30, breast cancer, 5 folds": forward_selection,
    "Kernel regression, m = 5,000, n = 2, 2,000 queries": partial(kernel_regression, 0),
    "Local linear regression, the same sizes": partial(kernel_regression, 1),
    "Kernel density, the same sizes": kernel_density,
    "Manhattan search, m = 10,000, n = 16, 5,000 queries": partial(
        search, 10_000, 16, 5000, 5, "manhattan"
    ),
    "Edit distance, 1,000 × 1,000 strings of 57": edit_distance,
}
GROUPS = {"n = 16 to 784": MANY_FEATURES, "n = 2 to 3": FEW_FEATURES, "iris surfaces": SURFACES}
