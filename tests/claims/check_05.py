"""The conclusions of lesson 5, on other seeds and other orders of the rows."""

import numpy as np
import pytest

from knn_course import KNNClassifier, KNNRegressor, datasets, validation
from knn_course.weighting import Gaussian

pytestmark = pytest.mark.parametrize("seed", range(1, 11))
CS = 2.0 ** np.arange(-4, 8)


def crash(seed):
    data, order = datasets.load("mcycle"), np.random.default_rng(seed).permutation(133)
    return data.X[order], data.y[order]


def kernel(C, k=None):
    return KNNRegressor(k, weights=Gaussian(C))


def on_the_cube(seed, n, k, weights):
    """The test error, and how often the model says that a point is rare."""
    X = np.random.default_rng(seed).random((2000, n))
    y = X[:, 0] > 0.7
    said = KNNClassifier(k, weights=weights).fit(X[:1000], y[:1000]).predict(X[1000:])
    return np.mean(said != y[1000:]), said.sum()


def test_training_error_favors_the_narrowest_kernel_and_validation_a_middle_one(seed):
    X, y = crash(seed)
    assert np.argmin([validation.error(kernel(C).fit(X, y), X, y) for C in CS]) == 0
    assert 1 <= CS[np.argmin([validation.cross_error(kernel(C), X, y, 10, seed) for C in CS])] <= 4


def test_weights_and_plain_neighbors_are_about_as_accurate(seed):
    X, y = crash(seed)
    plain = validation.error_by_k(KNNRegressor(), X, y, range(1, 41), 133)
    models = kernel(2), KNNRegressor(plain.best_k)
    weighted, equal = ((validation.cross_predict(model, X, y, 133) - y) ** 2 for model in models)
    gaps = weighted - equal
    assert abs(gaps.mean()) < 2 * gaps.std(ddof=1) / np.sqrt(133)
    assert abs(gaps.mean()) < 0.07 * equal.mean()


def test_a_mean_falls_short_of_a_dip_even_without_noise(seed):
    wave = datasets.sine(200, 0, seed)
    assert kernel(0.3).fit(wave.X, wave.y).predict([[1.5 * np.pi]]) > -0.96


def test_only_inverse_weights_give_every_example_its_own_ground(seed):
    moons = datasets.moons(60, 0.3, seed)

    def lost(k, weights):
        model = KNNClassifier(k, weights=weights).fit(moons.X, moons.y)
        return validation.error(model, moons.X + 1e-5, moons.y)

    assert lost(7, "inverse") == lost(None, "inverse") == 0
    assert min(lost(7, "uniform"), lost(None, Gaussian(0.2))) > 0


def test_inverse_weights_on_all_examples_fail_as_features_are_added(seed):
    assert on_the_cube(seed, 1, None, "inverse")[0] < 0.02
    assert on_the_cube(seed, 2, None, "inverse")[0] > 2 * on_the_cube(seed, 2, 15, "inverse")[0]
    assert on_the_cube(seed, 10, None, "inverse")[1] == 0


def test_a_small_k_or_a_gaussian_keeps_the_crowd_out(seed):
    assert on_the_cube(seed, 10, 15, "inverse")[0] < 0.16
    assert on_the_cube(seed, 10, None, Gaussian(0.1))[0] < 0.16


def test_a_power_near_the_dimension_works_best(seed):
    low, middle, high = (
        on_the_cube(seed, 10, None, lambda d, power=power: 1 / d**power)[0] for power in (4, 8, 50)
    )
    assert middle < high < low


def test_a_cutoff_brings_jumps_that_shrink_with_the_last_weight(seed):
    X, y = crash(seed)

    def largest_change(k, step):
        times = np.arange(5, 55, step) + step / 3
        return np.abs(np.diff(kernel(2, k).fit(X, y).predict(times[:, None]))).max()

    assert largest_change(5, 0.01) > 10
    assert largest_change(40, 0.01) < 0.5
    assert largest_change(None, 0.01) == pytest.approx(largest_change(None, 0.1) / 10, rel=0.05)
