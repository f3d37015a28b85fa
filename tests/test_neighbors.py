"""Every exact search gives the answer that one gets on paper."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import cKDTree

from knn_course import lsh, nearest
from knn_course.distances import Minkowski, pairwise
from knn_course.neighbors import TIE, in_order

pytestmark = pytest.mark.usefixtures("either_way")
SEARCHES = ["auto", "brute", "kdtree"]
ON_A_LINE = [*SEARCHES, "sorted"]


def column(*values):
    return np.array(values, dtype=float)[:, None]


@given(st.integers(0, 999), st.sampled_from([0.1, 0.3, 2.54, 1e-5, 1e7]), st.integers(1, 4))
def test_decimal_data_orders_as_on_paper(seed, unit, n):
    rng = np.random.default_rng(seed)
    X, Q = rng.integers(40, size=(120, n)), rng.integers(40, size=(25, n))
    on_paper = np.argsort(((Q[:, None] - X) ** 2).sum(axis=2), axis=1, kind="stable")
    columns = rng.permutation(n)
    for search in SEARCHES:
        for k in (1, 7, 8, 120):
            found = nearest(X[:, columns] * unit, Q[:, columns] * unit, k, search=search)
            assert (found[1] == on_paper[:, :k]).all()
            assert (np.diff(found[0]) >= 0).all()


def test_small_steps_do_not_chain_into_one_tie():
    X = column(*(1 + 0.4e-12 * np.arange(9)[::-1]))
    assert nearest(X, [[0]], 9)[1].tolist() == [[6, 7, 8, 3, 4, 5, 0, 1, 2]]


@pytest.mark.parametrize("n", [2, 5, 20])
def test_agrees_with_scipy_at_size(n):
    rng = np.random.default_rng(n)
    X, Q = rng.normal(size=(20_000, n)), rng.normal(size=(9000 if n == 2 else 300, n))
    distances, indices = cKDTree(X).query(Q, 7)
    for search in SEARCHES:
        found = nearest(X, Q, 7, search=search)
        assert (found[1] == indices).all()
        assert np.allclose(found[0], distances)


@pytest.mark.parametrize("search", ON_A_LINE)
class TestPitfalls:
    def test_cancellation(self, search):
        X = 1.7e9 + column(0, 1, 2, 3)
        assert nearest(X, [[1.7e9 + 2.9]], 2, search=search)[1].tolist() == [[3, 2]]
        assert not nearest(X, X.copy(), search=search)[0].any()

    def test_integer_wrap(self, search):
        assert nearest(np.uint8([[20]]), np.uint8([[10]]), search=search)[0].item() == 10

    @pytest.mark.parametrize("metric", ["euclidean", Minkowski(200)])
    @pytest.mark.parametrize("unit", [1e200, 1e-200])
    def test_magnitude(self, search, unit, metric):
        assert nearest(column(1, 3) * unit, [[2.9 * unit]], 1, metric, search)[1].item() == 1

    def test_rounded_tie(self, search):
        assert nearest(column(0.1, 0.3), [[0.2]], search=search)[1].item() == 0

    def test_self_is_not_a_neighbor(self, search):
        assert nearest(column(0, 0, 5), search=search)[1].ravel().tolist() == [1, 0, 0]

    def test_many_ties(self, search):
        tracemalloc.start()
        distances, indices = nearest(np.ones((100_000, 1)), k=3, search=search)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert indices[:3].tolist() == [[1, 2, 3], [0, 2, 3], [0, 1, 3]]
        assert (indices[3:] == [0, 1, 2]).all()
        assert not distances.any()
        assert peak < 256e6


@pytest.mark.parametrize("search", SEARCHES)
def test_overflow_at_a_high_p(search):
    d, i = nearest([[0, 0], [100, 100], [1000, 1000]], [[900, 900]], 1, Minkowski(200), search)
    assert (round(d.item(), 3), i.item()) == (100.347, 2)


def test_squared_distance_ranks_even_where_it_rounds_to_zero():
    assert nearest(column(1, 3) * 1e-200, [[2.9e-200]], 1, "squared_euclidean")[1].item() == 1


def test_searches_agree_on_the_iris_grid(iris):
    X = iris.X[:, :2]
    Q = np.stack(np.meshgrid(np.arange(80, 161), np.arange(36, 91)), axis=-1).reshape(-1, 2)
    squares = ((Q[:, None] - np.rint(X * 20).astype(int)) ** 2).sum(axis=2)
    on_paper = np.argsort(squares, axis=1, kind="stable")
    for search in SEARCHES:
        for k in (1, 5, 25):
            assert (nearest(X, Q * 0.05, k, search=search)[1] == on_paper[:, :k]).all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"Q": [np.ma.array([0], mask=[1])]}, r"Q\[0, 0\] is nan"),
        ({"X": [[0], [np.nan]]}, r"X\[1, 0\] is nan"),
        ({"X": np.ma.array([[0], [1]], mask=[[0], [1]])}, r"X\[1, 0\] is nan"),
        ({"Q": [[np.inf]]}, r"Q\[0, 0\] is inf"),
        ({"X": [["a"], ["b"]]}, 'metric="mixed"'),
        ({"X": [[2**60], [2**60 + 1]]}, "Subtract an offset"),
        ({"X": [[2**60 + 1], [0.5]]}, "Subtract an offset"),
        ({"X": pd.DataFrame({"a": [2**60 + 1], "b": [0.5]})}, "Subtract an offset"),
        ({"X": [0, 1]}, "Reshape your data"),
        ({"X": []}, "no rows"),
        ({"X": [[0]], "Q": None}, "no other examples"),
        ({"Q": [[0, 1]]}, "2 features.*expecting 1"),
        ({"k": 3}, "k=3 is more than the 2"),
        ({"k": 0}, "at least 1; got 0"),
        ({"k": 2.5}, "whole number.*2.5"),
        ({"search": "ball"}, "search must be one of"),
        ({"search": "kdtree", "metric": "mixed"}, "needs a p-norm"),
        ({"search": "sorted", "X": [[0, 1]], "Q": [[0, 1]]}, "exactly 1 feature"),
        (
            {"X": pd.DataFrame({"a": [0], "b": [1]}), "Q": pd.DataFrame({"b": [1], "a": [0]})},
            "same order",
        ),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        nearest(**{"X": [[0], [1]], "Q": [[0]]} | arguments)


def test_a_search_class_is_named():
    with pytest.raises(TypeError, match=r"write PStable\(\)"):
        nearest([[0], [1]], search=lsh.PStable)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 9)), min_size=1), st.data())
def test_the_rule_is_the_one_in_words(steps, data):
    distances = [whole * (1 + 0.37 * TIE * hairs) for whole, hairs in steps]
    k = data.draw(st.integers(1, len(steps)))
    left, expected = list(range(len(steps))), []
    while left:
        least = min(distances[row] for row in left)
        group = [row for row in left if distances[row] <= least * (1 + TIE)]
        expected += [(least, row) for row in group]
        left = [row for row in left if row not in group]
    assert list(zip(*in_order(np.array(distances), np.arange(len(steps)), k))) == expected[:k]


@pytest.mark.parametrize("metric", ["mixed", "hamming"])
@pytest.mark.parametrize("blank", [[None, None], ["?", np.nan]])
def test_a_query_with_no_values_is_refused(metric, blank):
    X = [["a", 1], ["b", 2], [None, None]]
    with pytest.raises(ValueError, match="Every cell of query 1 is missing"):
        nearest(X, [["a", None], blank], metric=metric)
    assert pairwise(X, [blank], metric).ravel().tolist() == [2, 2, 0]
