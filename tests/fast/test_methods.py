"""Every fast search gives the plain search's answer. Each is called directly, at every size."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course import datasets, nearest
from knn_course._support.space import Space
from knn_course.distances import Minkowski, chebyshev, euclidean, manhattan, resolve
from knn_course.fast import METHODS, shortlist
from knn_course.fast.duplicates import Copies
from knn_course.neighbors import plain_search

SEARCHES = ["auto", "brute", "kdtree"]
ON_A_LINE = [*SEARCHES, "sorted"]
NAMED = {2: euclidean, 1: manhattan, np.inf: chebyshev}
SIZES = [(m, n) for m in (1, 2, 17, 150, 700, 2500) for n in (1, 2, 3, 7, 8, 9, 30)]
SIZES += [(9000, 2), (4500, 6), (1100, 50), (2100, 200)]  # several stacks, and each kind of tile


def with_outliers(rng, m, n):
    X = rng.normal(size=(m, n))
    X[rng.integers(m, size=3)] *= 10.0 ** rng.choice([4, 8, 12, 13, 25, 200], size=(3, 1))
    return X


SHAPES = {
    "normal": lambda rng, m, n: rng.normal(size=(m, n)),
    "duplicates": lambda rng, m, n: rng.normal(size=(4, n))[rng.integers(4, size=m)],
    "grid": lambda rng, m, n: rng.integers(6, size=(m, n)) / 10,
    "outliers": with_outliers,
    "offset": lambda rng, m, n: 1.7e9 + rng.integers(50, size=(m, n)) / 8,
    "clusters": lambda rng, m, n: rng.integers(2, size=(m, 1)) * 1e5 + rng.random((m, n)),
    "heavy tails": lambda rng, m, n: rng.standard_cauchy((m, n)) ** 3,
    "sorted": lambda rng, m, n: np.sort(rng.random((m, n)), axis=0),
    "tiny": lambda rng, m, n: rng.integers(9, size=(m, n)) * 1e-200,
    "huge": lambda rng, m, n: rng.integers(9, size=(m, n)) * 1e200,
    "near ties": lambda rng, m, n: rng.integers(2, size=(m, n)) + rng.random((m, n)) * 1e-11,
}


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=50)
@given(
    seed=st.integers(0, 10**6),
    size=st.sampled_from(SIZES),
    k=st.sampled_from([1, 2, 5, 40, 700]),
    p=st.sampled_from([2, 2, 1, np.inf, 3, 0.5]),
    weighted=st.booleans(),
    far=st.sampled_from([1, 1, 1e3, 1e12]),
)
def test_every_search_equals_the_plain_one(shape, seed, size, k, p, weighted, far):
    rng, (m, n) = np.random.default_rng(seed), size
    X, Q = np.split(SHAPES[shape](rng, m + 30, n), [m])
    Q[:10] *= far
    weights = np.r_[1, rng.choice([0, 0.3, 40], n - 1)] if weighted else None
    k, metric = min(k, m), Minkowski(p, weights) if weighted else NAMED.get(p, Minkowski(p))
    distances, indices = plain_search(X, Q, k, metric)
    for search in ON_A_LINE if n == 1 else SEARCHES:
        fast = METHODS[search](Space(X, metric)).search(Q, k)
        for found in (fast, nearest(X, Q, k, metric, search)):
            assert (found[1] == indices).all(), search
            assert np.allclose(found[0], distances, rtol=1e-14, atol=0), search


@pytest.mark.parametrize("name", ["penguins", "soybean", "auto_mpg"])
@pytest.mark.parametrize("metric", ["mixed", "hamming"])
def test_brute_force_equals_the_plain_search_on_words(name, metric):
    space = Space(datasets.load(name).X, resolve(metric))
    Q = space.points[::7]
    expected = plain_search(space.points, Q, 6, space.metric)
    assert np.array_equal(METHODS["brute"](space).search(Q, 6), expected)


@given(st.integers(0, 999), st.integers(1, 9))
@settings(max_examples=20)
def test_brute_force_equals_the_plain_search_on_strings(seed, k):
    rng = np.random.default_rng(seed)
    strings = ["".join(rng.choice(list("ab"), size)) for size in rng.integers(12, size=50)]
    space = Space(strings[:40], resolve("edit"))
    Q = space.encode(strings[40:])
    expected = plain_search(space.points, Q, k, space.metric)
    assert np.array_equal(METHODS["brute"](space).search(Q, k), expected)


@pytest.mark.parametrize("search", ON_A_LINE)
def test_crowded_blocks_are_split(search, monkeypatch):
    monkeypatch.setattr(shortlist, "MAX_PAIRS", 20)
    X, Q = np.random.default_rng(0).random((2, 500, 1))
    found = METHODS[search](Space(X, euclidean)).search(Q, 9)
    assert np.array_equal(found, plain_search(X, Q, 9, euclidean))


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("k", [1, 7])
def test_setting_copies_aside_changes_nothing(search, k):
    rng = np.random.default_rng(k)
    X, Q = rng.integers(4, size=(3000, 2)) / 10, rng.integers(9, size=(100, 2)) / 20
    method = METHODS[search](Space(X, euclidean))
    assert np.array_equal(method.search(Q, k), plain_search(X, Q, k, euclidean))
    assert len(method._thinned[1]) == 16 * k


def test_a_tree_whose_row_numbers_multiply_past_32_bits():
    X, Q = np.split(np.random.default_rng(0).random((600_020, 2)), [600_000])
    found = METHODS["kdtree"](Space(X, euclidean)).search(Q, 3)
    assert (found[1] == [plain_search(X, q[None], 3, euclidean)[1][0] for q in Q]).all()


def test_only_the_first_copies_of_a_row_are_kept():
    X = np.array([[0.0, 1], [-0.0, 1], [0, 2], [0, 1]] * 50)
    copies = Copies(X)
    assert (copies.most, copies.first(2).tolist()) == (150, [0, 1, 2, 6])


def test_copies_of_a_string():
    indices = nearest(["ant", "bee"] * 20_000, k=2, metric="edit")[1]
    assert indices[[0, 3, -1]].tolist() == [[2, 4], [1, 5], [1, 3]]
