"""The lists by hand, and their batch form against the textbook form and the plain search."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course import nearest
from knn_course._support.space import Space
from knn_course.distances import euclidean
from knn_course.fast import BatchLists, batch_lists, shortlist
from knn_course.indexes import InvertedLists, ListIndex
from knn_course.neighbors import plain_search

SHAPES = {
    "normal": lambda rng, size: rng.normal(size=size),
    "duplicates": lambda rng, size: rng.normal(size=(4, size[1]))[rng.integers(4, size=size[0])],
    "ties": lambda rng, size: rng.integers(1, 5, size=size) / 10,
    "near ties": lambda rng, size: rng.integers(1, 3, size=size) + rng.random(size) * 1e-11,
    "offset": lambda rng, size: 1.7e9 + rng.integers(50, size=size) / 8,
    "far clusters": lambda rng, size: rng.integers(2, size=(size[0], 1)) * 1e3 + rng.random(size),
    "outliers": lambda rng, size: (
        rng.normal(size=size) * rng.choice([1e25, *[1] * 30], (size[0], 1))
    ),
    "tiny": lambda rng, size: rng.integers(1, 9, size=size) * 1e-200,
    "huge": lambda rng, size: rng.integers(1, 9, size=size) * 1e200,
}


def test_by_hand(either_way):
    """The borders lie at 6 and 15. Row 3 is nearest to the query, but across a border."""
    space = Space(np.array([[0], [2], [4], [7], [10], [13], [15], [20], [22]]), euclidean)
    one, two = (ListIndex(space, np.array([[2.0], [10], [20]]), probes) for probes in (1, 2))
    assert [rows.tolist() for rows in one.lists] == [[0, 1, 2], [3, 4, 5, 6], [7, 8]]
    assert one.query([[5.8]], 2)[1].tolist() == [[2, 1]]
    assert two.query([[5.8]], 2)[1].tolist() == [[3, 2]]
    assert one.query([[5.8], [11]], 4)[1].tolist() == [[3, 2, 1, 4], [4, 5, 3, 6]]
    assert one.quality([[5.8]], 2) == (0.5, 3 / 9)


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=15)
@given(
    seed=st.integers(0, 10**6),
    size=st.sampled_from([(400, 3), (600, 1), (150, 40), (30, 2), (60, 300), (1, 2)]),
    cells=st.sampled_from([3, 1, 12, 50]),
    k=st.sampled_from([5, 1, 2, 40]),
    metric=st.sampled_from(["euclidean", "cosine"]),
)
def test_both_forms_agree_and_all_the_cells_are_exact(shape, seed, size, cells, k, metric):
    rng, (m, n) = np.random.default_rng(seed), size
    X, queries = np.split(SHAPES[shape](rng, (m + 10, n)), [m])
    k = min(k, m)
    for probes in (min(2, cells), cells):
        index = InvertedLists(cells, probes, seed).build(X, metric)
        Q = index.space.queries(np.vstack([queries, X[:2]]))
        batch = BatchLists(index.space, index.centers, index.probes)
        expected = index.textbook_search(Q, k)
        assert np.array_equal(batch.search(Q, k), expected)
        assert all(map(np.array_equal, batch.lists, index.lists))
    assert np.array_equal(expected, plain_search(index.space.points, Q, k, index.space.metric))


def test_small_blocks_change_nothing(monkeypatch):
    X, Q = np.random.default_rng(0).integers(4, size=(2, 300, 3)) / 10
    index = InvertedLists(6, 2).build(X)
    monkeypatch.setattr(batch_lists, "NUMBERS", 300)
    monkeypatch.setattr(shortlist, "MAX_PAIRS", 100)
    found = BatchLists(index.space, index.centers, 2).search(Q, 4)
    assert np.array_equal(found, index.textbook_search(Q, 4))


def test_masses_of_copies_are_set_aside_and_the_cells_stay():
    rng = np.random.default_rng(0)
    X, Q = rng.normal(size=(200, 4)).repeat(rng.choice([1, 60], 200), 0), rng.normal(size=(60, 4))
    index = InvertedLists(20, 1).build(X)
    assert np.array_equal(index.query(Q, 3), index.textbook_search(Q, 3))
    assert len(index._fast._thinned[1]) <= 600
    index.probes = 20
    assert np.array_equal(index.query(Q, 3), nearest(X, Q, 3))


def test_many_queries_are_exact_in_bounded_memory():
    """All the scores together would take 900 MB, and on 32 bits their keys would overflow."""
    X = 1.7e9 + np.random.default_rng(0).integers(200, size=(15_000, 2))
    tracemalloc.start()
    found = nearest(X, k=3, search=InvertedLists(cells=2, probes=2))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(found, nearest(X, k=3, search="kdtree"))
    assert peak < 256e6


def test_a_subclass_is_what_runs(either_way):
    class FirstTwo(ListIndex):
        def candidates(self, Q):
            return (np.arange(2) for _ in Q)

    space = Space([[0], [1], [9]], euclidean)
    assert FirstTwo(space, space.points, 3).query([[9]])[1].item() == 1
