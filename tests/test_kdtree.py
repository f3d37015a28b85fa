import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_course import KDTree, nearest
from knn_course.distances import Minkowski, euclidean
from knn_course.neighbors import plain_search

EIGHT = [[1, 2], [2, 4], [3, 8], [1, 7], [7, 1], [9, 3], [6, 6], [10, 9]]


def leaves(node):
    return [leaf for child in node.children for leaf in leaves(child)] or [node]


def test_a_tree_built_by_hand():
    root = KDTree(EIGHT, leaf_size=2).root
    splits = [(node.feature, node.split) for node in (root, *root.children)]
    assert splits == [
        (0, 6),
        (1, 7),
        (1, 6),
    ]
    assert [sorted(leaf.rows) for leaf in leaves(root)] == [[0, 1], [2, 3], [4, 5], [6, 7]]
    assert (root.children[1].low.tolist(), root.children[1].high.tolist()) == ([6, 1], [10, 9])


@given(
    seed=st.integers(0, 999),
    n=st.sampled_from([1, 2, 3, 9]),
    k=st.sampled_from([1, 2, 7, 60]),
    p=st.sampled_from([2, 1, np.inf, 3, 0.5]),
    unit=st.sampled_from([0.1, 1e-200, 1e200]),
)
def test_the_textbook_search_equals_the_plain_one(seed, n, k, p, unit):
    rng = np.random.default_rng(seed)
    X, Q = np.split(rng.integers(6, size=(70, n)) * unit, [60])
    metric = Minkowski(p, np.r_[1, rng.choice([0, 0.3, 1], n - 1)])
    distances, rows = KDTree(X, metric, leaf_size=4).textbook_search(Q, k)
    expected = plain_search(X, Q, k, metric)
    assert (rows == expected[1]).all()
    assert np.allclose(distances, expected[0], rtol=1e-14, atol=0)


def test_a_tree_keeps_its_own_copy_and_pickles():
    X = np.random.default_rng(0).random((100, 2))
    tree, expected = KDTree(X), nearest(X, k=2)
    X[:] = 0
    assert np.array_equal(pickle.loads(pickle.dumps(tree)).query(k=2), expected)


@pytest.mark.parametrize("leaf_size", [1, 2, 5, 1000])
def test_any_leaf_size(leaf_size):
    X, Q = np.random.default_rng(0).integers(9, size=(2, 77, 2)).astype(float)
    tree = KDTree(X, leaf_size=leaf_size)
    parts = [leaf.rows for leaf in leaves(tree.root)]
    assert sorted(np.concatenate(parts)) == list(range(77))
    assert max(map(len, parts)) <= leaf_size
    assert np.array_equal(tree.query(Q, 4), plain_search(X, Q, 4, euclidean))
