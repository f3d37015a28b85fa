"""The conclusions of lesson 10, on other seeds than the lesson's."""

from functools import cache

import numpy as np

from knn_course import KDTree, KNNClassifier, datasets, lsh, nearest
from knn_course._support.space import Space
from knn_course.distances import resolve
from knn_course.tree_trace import distances_computed, trace

SEEDS = range(101, 111)
DIGITS = datasets.load("digits")
X, y, Q, truth = DIGITS.X[:1600], DIGITS.y[:1600], DIGITS.X[1600:], DIGITS.y[1600:]


def rows_measured(m, n, seed, queries):
    rng = np.random.default_rng(seed)
    return distances_computed(KDTree(rng.random((m, n))), rng.random((queries, n)))


@cache
def quality(b, L):
    """The recalls and the works, over the seeds."""
    return np.array([lsh.quality(X, Q, 5, lsh.PStable(b, L, seed)) for seed in SEEDS]).T


def errors(search):
    return np.sum(KNNClassifier(5, search=search).fit(X, y).predict(Q) != truth)


def test_a_tree_of_512_points_measures_a_few_leaves_and_smaller_leaves_take_more_steps():
    for seed in SEEDS:
        points = np.random.default_rng(seed).random((512, 2))
        one, eight, many = (trace(KDTree(points, leaf_size=s), [0.3, 0.3], 3) for s in (1, 8, 64))
        assert eight.steps[-1].measured <= 40
        assert one.steps[-1].measured < many.steps[-1].measured
        assert len(one.steps) > len(many.steps)
        assert (one.steps[-1].best == nearest(points, [[0.3, 0.3]], 3, search="brute")[1]).all()


def test_in_the_plane_a_query_measures_one_or_two_leaves_whatever_m_is():
    for m in (64, 1024, 16384):
        assert all(rows_measured(m, 2, seed, queries=10) <= 32 for seed in SEEDS)


def test_with_many_features_the_tree_measures_most_rows():
    assert np.mean([rows_measured(4096, 16, seed, queries=3) for seed in SEEDS]) > 4096 / 2
    assert all(rows_measured(4096, 32, seed, queries=2) > 4000 for seed in SEEDS)


def test_a_flat_sheet_in_32_features_is_easy():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        sheet = rng.random((4116, 2)) @ rng.normal(size=(2, 32))
        assert distances_computed(KDTree(sheet[:4096]), sheet[4096:]) < 40


def test_the_tree_measures_about_three_quarters_of_the_digits():
    shares = []
    for seed in SEEDS:
        rows = np.random.default_rng(seed).permutation(DIGITS.X)
        shares.append(distances_computed(KDTree(rows[:1600]), rows[-5:], k=5) / 1600)
    assert 0.6 < np.mean(shares) < 0.85


def test_hashing_finds_most_neighbors_for_a_tenth_of_the_work():
    recall, work = quality(8, 20)
    assert (abs(recall - 0.85) < 0.05).all()
    assert (abs(work - 0.1) < 0.03).all()


def test_more_tables_raise_recall_and_work():
    assert (quality(8, 10) < quality(8, 20)).all()
    assert (quality(8, 20) < quality(8, 40)).all()
    recall, work = quality(8, 40)
    assert (abs(recall - 0.95) < 0.03).all()
    assert (work < 0.2).all()


def test_long_keys_raise_the_work_again_by_leaving_too_few_candidates():
    assert (quality(16, 20)[1] > 3 * quality(8, 20)[1]).all()
    for seed, work in zip(SEEDS, quality(16, 20)[1]):
        index = lsh.PStable(16, 20, seed)(Space(X, resolve("euclidean")))
        starved = np.mean([len(rows) < 5 for rows in index.candidates(Q)])
        assert abs(work - starved) < 0.01


def test_ten_tables_make_half_as_many_errors_again_and_forty_hardly_any_more():
    exact = errors("auto")
    ten, forty = ([errors(lsh.PStable(8, L, seed)) for seed in SEEDS] for L in (10, 40))
    assert 1.25 < np.mean(ten) / exact < 1.85
    assert np.mean(forty) < exact + 2


def test_the_keys_of_ten_tables_take_about_as_many_products_as_the_candidates():
    measured = quality(8, 10)[1] * len(X)
    assert (abs(measured / (8 * 10) - 1) < 0.4).all()
