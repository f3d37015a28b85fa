"""The conclusions of appendix B, on other data than its own."""

import numpy as np

from knn_course import OneNN, nearest, validation, voronoi

SEEDS = range(1, 11)


def changed(X, seed):
    """The gaps and rows of the 5 nearest, after an offset and after a shuffle of the rows."""
    yield nearest(X + 10_000, k=5)
    order = np.random.default_rng(seed).permutation(len(X))
    gaps, rows = nearest(X[order], k=5)
    back = np.argsort(order)
    yield gaps[back], order[rows][back]


def test_offsets_and_order_change_tied_neighbors_but_no_distance(iris):
    for seed in SEEDS:
        X = np.random.default_rng(seed).permutation(iris.X)
        gaps, rows = nearest(X, k=5)
        for new_gaps, new_rows in changed(X, seed):
            assert np.any(new_rows != rows, axis=1).sum() > 10
            assert np.abs(new_gaps - gaps).max() < 1e-9


def test_without_ties_they_change_no_neighbor():
    for seed in SEEDS:
        X = np.random.default_rng(seed).random((150, 4))
        for _, new_rows in changed(X, seed):
            assert np.array_equal(new_rows, nearest(X, k=5)[1])


def test_expanded_squares_pick_wrong_neighbors_at_a_large_offset():
    for seed in SEEDS:
        x, q = np.random.default_rng(seed).uniform(0, 20, (2, 20, 1))
        right = np.abs(q - x.T).argmin(axis=1)
        x, q = x + 1.7e9, q + 1.7e9
        assert np.mean((q**2 - 2 * q * x.T + x.T**2).argmin(axis=1) != right) > 0.5
        assert np.array_equal(nearest(x, q)[1][:, 0], right)


def test_the_searches_agree_on_rounded_data():
    for seed in SEEDS:
        X, Q = np.random.default_rng(seed).random((2, 200, 2)).round(1)
        plain, tree = (nearest(X, Q, k=5, search=search)[1] for search in ("brute", "kdtree"))
        assert np.array_equal(plain, tree)


def test_voronoi_cells_fill_a_box_far_from_the_origin():
    for seed in SEEDS:
        total, points = 0, np.random.default_rng(seed).random((50, 2)) + 1e6
        for cell in voronoi.cells(points, (1e6, 1e6 + 1, 1e6, 1e6 + 1)):
            x, y = (cell - cell[0]).T
            total += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        assert abs(total - 1) < 1e-6


def test_shuffled_folds_suit_a_sorted_file(iris):
    for seed in SEEDS:
        assert validation.cross_error(OneNN(), iris.X, iris.y, folds=3, seed=seed) < 0.1
