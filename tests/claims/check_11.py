"""The conclusions of lesson 11, on other seeds than the lesson's."""

import numpy as np
import pytest

from knn_course import KNNRegressor, Scaled, datasets, validation
from knn_course.local_regression import LocalRegression
from knn_course.rbf import RBFNetwork
from knn_course.weighting import Gaussian

SEEDS = range(1, 11)
CRASH = datasets.load("mcycle")
SPANS = [0.1, 0.15, 0.3, 0.4, 0.6]


def crash_error(model, seed):
    return validation.cross_error(model, CRASH.X, CRASH.y, seed=seed)


def resampled_crash(seed):
    rows = np.random.default_rng(seed).permutation(133)[:120]
    return CRASH.X[rows], CRASH.y[rows]


@pytest.fixture(scope="module")
def by_span():
    """The validation error for each seed, degree and span."""
    models = [[LocalRegression(span=span, degree=d) for span in SPANS] for d in range(3)]
    return np.array([[[crash_error(m, seed) for m in row] for row in models] for seed in SEEDS])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_local_line_is_exact_on_a_line_and_a_mean_is_biased_at_the_edge(seed):
    X = np.random.default_rng(seed).uniform(0, 10, (20, 1))
    y = 2 * X[:, 0] + 1
    mean, line = (LocalRegression(Gaussian(4), d).fit(X, y).predict(X) for d in (0, 1))
    assert line == pytest.approx(y)
    assert mean[y.argmax()] < y.max() - 0.1


@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_parabola_reaches_the_bottom_of_the_valley(seed):
    X, y = resampled_crash(seed)
    bottom = y[np.abs(X[:, 0] - 21) < 1.5].mean()
    models = [LocalRegression(Gaussian(16), d).fit(X, y) for d in range(3)]
    mean, line, parabola = (model.predict([[21]])[0] - bottom for model in models)
    assert min(mean, line) > 20
    assert abs(parabola) < 10


def test_a_higher_degree_has_more_variance():
    noises = np.random.default_rng(1).normal(size=(20, 133))
    models = [LocalRegression(span=0.2, degree=d) for d in range(3)]
    spread = [np.var([m.fit(CRASH.X, y).predict(CRASH.X) for y in noises]) for m in models]
    assert spread[0] < spread[1] < spread[2]


def test_a_span_reaches_farther_where_readings_are_sparse():
    model = LocalRegression(span=0.2).fit(CRASH.X, CRASH.y)
    crowded, sparse = (np.ptp(CRASH.X[model.fit_at(q).weights > 0]) for q in (16, 50))
    assert sparse > 3 * crowded


def test_a_parabola_wants_a_larger_span_and_is_worst_at_the_smallest(by_span):
    best = by_span.argmin(axis=2)
    assert (best[:, 2] > best[:, 0]).all()
    assert (by_span[:, :, 0].argmax(axis=1) == 2).all()


def test_the_degrees_are_close_at_their_best_but_a_wide_span_ruins_the_constant(by_span):
    least = by_span.min(axis=2)
    assert np.mean(least.max(axis=1) / least.min(axis=1)) < 1.1
    assert (by_span[:, 0, -1] > 2 * least[:, 0]).all()


def test_global_fits_have_about_four_times_the_error_on_the_crash(by_span):
    for seed, local in zip(SEEDS, by_span[:, 1, 1]):
        for degree in (1, 2):
            assert 3.5 < crash_error(LocalRegression("uniform", degree), seed) / local < 4.5


@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_cars_any_way_of_bending_comes_close_to_the_local_plane(seed):
    cars = datasets.load("auto_mpg").select("weight", "model_year")
    models = [LocalRegression("uniform"), LocalRegression(span=0.3)]
    models += [LocalRegression("uniform", 2), LocalRegression(span=0.1, degree=0), KNNRegressor(10)]
    flat, local, *rivals = (
        validation.cross_error(Scaled(model), cars.X, cars.y, seed=seed) for model in models
    )
    assert flat > 1.3 * local
    assert rivals == pytest.approx([local] * 3, rel=0.1)


def test_far_from_the_readings_polynomials_mostly_leave_the_range_of_the_targets():
    outside = []
    for seed in SEEDS:
        models = [LocalRegression(Gaussian(16), d).fit(*resampled_crash(seed)) for d in range(3)]
        outside.append([not -134 <= model.predict([[120]])[0] <= 75 for model in models])
    mean, line, parabola = np.sum(outside, axis=0)
    assert mean == 0
    assert min(line, parabola) > 5


@pytest.mark.parametrize("seed", SEEDS)
def test_ten_bumps_beat_few_and_many_and_match_local_regression(seed, by_span):
    few, ten, many = (crash_error(RBFNetwork(centers=c, seed=seed), seed) for c in (4, 10, 40))
    assert ten < min(few, many)
    assert ten == pytest.approx(by_span[seed - 1].min(), rel=0.1)


@pytest.mark.parametrize("seed", SEEDS)
def test_narrower_bumps_have_modest_heights_and_predict_about_as_well(seed):
    wide, narrow = (RBFNetwork(C, centers=10, seed=seed) for C in (None, 36))
    assert crash_error(narrow, seed) == pytest.approx(crash_error(wide, seed), rel=0.1)
    assert np.abs(wide.fit(CRASH.X, CRASH.y).heights_).max() > 1000
    assert np.abs(narrow.fit(CRASH.X, CRASH.y).heights_).max() < np.ptp(CRASH.y)
