"""The conclusions of lesson 7, on seeds other than the lesson's."""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, datasets, nearest, validation
from knn_course import curse_of_dimensionality as curse

SEEDS = range(10, 20)
DIGITS = datasets.load("digits")
every_seed = pytest.mark.parametrize("seed", SEEDS)


@cache
def errors(m, n, k):
    found = []
    for seed in SEEDS:
        data = datasets.gaussians(m + 500, n, separation=3, seed=seed)
        model = KNNClassifier(k).fit(data.X[:m], data.y[:m])
        found.append(validation.error(model, data.X[m:], data.y[m:]))
    return np.array(found)


@every_seed
def test_a_sample_is_near_the_exact_mean_which_is_just_below_the_formula(seed):
    for n in [2, 3, 4, 5, 10, 100]:
        exact = curse.expected_distance(n)
        assert curse.average_distance(n, seed=seed) == pytest.approx(exact, abs=0.05)
        assert 0 < np.sqrt(n / 6) - exact < 0.06


@every_seed
def test_in_a_hundred_dimensions_nearly_all_distances_are_near_the_mean(seed):
    shares = curse.distance_sample(100, seed=seed) / curse.expected_distance(100)
    assert np.mean(np.abs(shares - 1) < 0.15) > 0.98


def test_halving_the_spread_takes_four_times_the_dimensions():
    assert curse.relative_spread(30) > 0.1 > curse.relative_spread(50)
    assert curse.relative_spread(100) > 0.05 > curse.relative_spread(150)
    for n in [30, 150]:
        sd = curse.relative_spread(n) * curse.expected_distance(n)
        assert sd == pytest.approx(0.24, abs=0.005)


@every_seed
def test_the_nearest_point_becomes_almost_as_far_as_the_farthest(seed):
    assert curse.concentration(2, seed=seed) == pytest.approx(0.05, abs=0.015)
    assert curse.concentration(20, seed=seed) == pytest.approx(0.5, abs=0.05)
    assert curse.concentration(1000, seed=seed) == pytest.approx(0.92, abs=0.01)


@every_seed
def test_more_points_leave_the_average_distance_alone(seed):
    assert curse.average_distance(2, 1600, seed) == pytest.approx(0.52, abs=0.015)


@pytest.mark.parametrize(("n", "m"), [(2, 100), (3, 100), (6, 50)])
def test_the_rule_of_thumb_about_halves_the_nearest_distance(n, m):
    ratios = [
        curse.nearest_neighbor_distance(n, m * 2**n, seed)
        / curse.nearest_neighbor_distance(n, m, seed)
        for seed in SEEDS
    ]
    assert np.mean(ratios) == pytest.approx(0.5, abs=0.07)


@every_seed
def test_a_hundred_times_the_points_buy_little_in_a_hundred_dimensions(seed):
    few, many = (curse.nearest_neighbor_distance(100, m, seed) for m in (30, 3000))
    assert many / few == pytest.approx(0.9, abs=0.03)


def test_one_doubling_in_twenty_dimensions_buys_about_four_percent():
    few, many = (
        np.mean([curse.nearest_neighbor_distance(20, m, seed) for seed in SEEDS])
        for m in (500, 1000)
    )
    assert many / few == pytest.approx(0.96, abs=0.01)


def test_about_forty_features_double_the_error():
    start = errors(100, 1, 5).mean()
    assert errors(100, 20, 5).mean() < 2 * start < errors(100, 60, 5).mean()
    assert errors(100, 1000, 5).mean() == pytest.approx(0.4, abs=0.03)


def test_more_examples_help_little_unless_k_grows_too():
    few, many, large_vote = (errors(m, 300, k) for m, k in [(100, 5), (1000, 5), (1000, 101)])
    assert 0 < few.mean() - many.mean() < 0.07
    assert np.all(large_vote < many - 0.07)


def test_removing_the_noise_beats_ten_times_the_examples():
    assert np.all(errors(100, 1, 5) < errors(1000, 1000, 101))
    assert np.all(errors(100, 1, 5) < errors(1000, 1000, 5))


@every_seed
def test_noise_ruins_the_digits_and_as_many_copies_do_not(seed):
    pixels = DIGITS.X / 6
    tables = pixels, np.tile(pixels, 11), datasets.with_noise_features(pixels, 640, seed)
    plain, copied, noisy = (
        validation.cross_error(KNNClassifier(), table, DIGITS.y, seed=seed) for table in tables
    )
    assert plain == copied < 0.02
    assert noisy == pytest.approx(0.5, abs=0.05)


@every_seed
def test_shuffling_each_pixel_doubles_the_distance_to_the_neighbor(seed):
    shuffled = np.random.default_rng(seed).permuted(DIGITS.X, axis=0)
    assert nearest(shuffled)[0].mean() / nearest(DIGITS.X)[0].mean() == pytest.approx(2, abs=0.1)


@every_seed
def test_the_manhattan_distance_concentrates_too(seed):
    gaps = curse.uniform_points(100, 2000, seed) - curse.uniform_points(100, 2000, seed + 100)
    distances = np.abs(gaps).sum(axis=1)
    assert distances.std() / distances.mean() == pytest.approx(0.07, abs=0.005)


@every_seed
def test_many_weak_clues_lower_the_error(seed):
    y = np.arange(600) % 2
    X = np.random.default_rng(seed).normal(size=(600, 100)) + 0.5 * y[:, None]
    one, ten, hundred = (
        validation.error(KNNClassifier().fit(X[:100, :n], y[:100]), X[100:, :n], y[100:])
        for n in (1, 10, 100)
    )
    assert one > ten > hundred
