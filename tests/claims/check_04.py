"""The conclusions of lesson 4, on other seeds."""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, KNNRegressor, Scaled, datasets, scaling, validation
from knn_course.validation import LinearRegressor, cross_error, error, error_by_k, hold_out

SEEDS = range(1, 11)
MANY = range(1, 61)
KS = [1, 3, 5, 7, 9, 11, 15, 19, 25, 31, 41, 51, 71, 99]
GRID = np.linspace(0, 2 * np.pi, 100)
CANCER = datasets.load("breast_cancer")


@cache
def on_fresh(seed, m=200, ks=(*KS, 150, 200)):
    moons = datasets.moons(m + 4000, 0.3, seed)
    split = validation.Split(np.arange(m), np.arange(m, m + 4000))
    return moons.X[:m], moons.y[:m], error_by_k(KNNClassifier(), moons.X, moons.y, ks, split)


@cache
def validated(seed):
    X, y, _ = on_fresh(seed)
    return error_by_k(KNNClassifier(), X, y, KS)


def at_best(seed, values):
    return values[KS.index(validated(seed).best_k)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_small_k_overfits_and_a_large_k_underfits(seed):
    curve = on_fresh(seed)[2]
    assert curve.train[0] == 0
    assert curve.validation[0] > curve.validation.min() + 0.01
    assert min(curve.train[-2], curve.validation[-2]) > 1.5 * curve.validation.min()
    assert min(curve.train[-1], curve.validation[-1]) > 0.4


@pytest.mark.parametrize("seed", SEEDS)
def test_variance_rules_at_small_k_and_bias_at_large_k(seed):
    samples = [datasets.sine(50, 0.3, 100 * seed + i) for i in range(100)]
    fits = [validation.refits(KNNRegressor(k), samples, GRID[:, None]) for k in (1, 7, 35)]
    bias, variance = np.transpose([validation.bias_and_variance(f, np.sin(GRID)) for f in fits])
    assert variance[0] > 10 * bias[0]
    assert bias[2] > 3 * variance[2]
    assert (variance.argmax(), bias.argmax(), (bias + variance).argmin()) == (0, 2, 1)
    assert bias.argmin() == 0
    assert variance[2] > 2 * 0.09 / 35  # the positions vary too

    fresh = np.sin(GRID) + np.random.default_rng(seed).normal(0, 0.3, fits[1].shape)
    assert np.mean((fits[1] - fresh) ** 2) == pytest.approx(bias[1] + variance[1] + 0.09, rel=0.05)


@pytest.mark.parametrize("seed", SEEDS)
def test_at_fixed_positions_the_variance_is_sigma_squared_over_k(seed):
    X, ks = datasets.sine(50, seed=seed).X, [1, 4, 16]
    targets = np.sin(X[:, 0]) + np.random.default_rng(seed).normal(0, 0.3, (300, 50))
    fits = [KNNRegressor().fit(X, y).predict_each_k(GRID[:, None], ks) for y in targets]
    assert np.var(fits, axis=0).mean(axis=1) == pytest.approx(0.09 / np.array(ks), rel=0.15)


def test_single_splits_disagree_more_than_cross_validations():
    for seed in SEEDS:
        X, y, _ = on_fresh(seed)
        once = [error_by_k(KNNClassifier(), X, y, KS, hold_out(200, 0.3, y, s)) for s in range(8)]
        crossed = [cross_error(KNNClassifier(15), X, y, 10, s) for s in range(8)]
        assert len({curve.best_k for curve in once}) > 1
        assert np.std([curve.validation[KS.index(15)] for curve in once]) > np.std(crossed)


@pytest.mark.parametrize("seed", SEEDS)
def test_shuffled_folds_cure_a_sorted_file(seed, iris):
    assert cross_error(KNNClassifier(), iris.X, iris.y, 3, seed) < 0.1


@pytest.mark.parametrize("seed", SEEDS)
def test_random_folds_leave_the_training_rows_in_file_order(seed, iris):
    for train, _ in validation.k_fold(150, 10, iris.y, seed):
        assert np.all(np.diff(train) > 0)


def test_cross_validation_usually_lands_in_the_valley():
    errors = np.array([on_fresh(seed)[2].validation for seed in MANY])
    chosen = np.array([at_best(seed, row) for seed, row in zip(MANY, errors)])
    assert np.mean(chosen < errors.min(axis=1) + 0.015) > 0.75
    assert np.mean(chosen < errors[:, 0]) > 0.9


def test_a_bar_is_roughly_the_spread_over_samples_and_often_misses():
    found = np.array([validated(seed).validation for seed in MANY])
    bars = np.array([validated(seed).standard_error for seed in MANY])
    true = np.array([on_fresh(seed)[2].validation[: len(KS)] for seed in MANY])
    ratios = bars.mean(axis=0) / found.std(axis=0)
    assert ratios[0] < 0.85  # only a rough guide: at k = 1 the bars are too short
    assert ratios[1:] == pytest.approx(1, abs=0.35)
    assert 0.25 < np.mean(np.abs(found - true) > bars) < 0.5


def test_errors_on_the_same_folds_rise_and_fall_together():
    pairs = [validated(seed).by_fold[:, [KS.index(15), KS.index(41)]] for seed in MANY]
    assert (
        np.mean([np.var(pair[:, 0] - pair[:, 1]) < pair.var(axis=0).sum() for pair in pairs]) > 0.9
    )


def test_the_winners_validation_error_is_too_low_on_average():
    gaps = [at_best(s, on_fresh(s)[2].validation) - validated(s).validation.min() for s in MANY]
    assert np.mean(gaps) > 2 * np.std(gaps) / np.sqrt(len(gaps))


def test_on_coin_tosses_only_the_test_error_is_honest():
    X, found = CANCER.X, []
    for seed in range(100, 130):
        y = np.random.default_rng(seed).integers(2, size=560)
        curve = error_by_k(Scaled(KNNClassifier()), X[:60], y[:60], range(1, 30, 2), 5)
        model = Scaled(KNNClassifier(curve.best_k)).fit(X[:60], y[:60])
        found.append([curve.validation.min(), error(model, X[60:560], y[60:])])
    assert np.mean(found, axis=0) == pytest.approx([0.41, 0.5], abs=0.03)


def test_the_tumors_test_error_varies_and_most_mistakes_are_the_dangerous_kind():
    counts = []
    for seed in SEEDS:
        train, test = hold_out(569, 0.3, CANCER.y, seed)
        X, y = CANCER.X[train], CANCER.y[train]
        k = error_by_k(Scaled(KNNClassifier()), X, y, range(1, 50, 2)).best_k
        said = Scaled(KNNClassifier(k)).fit(X, y).predict(CANCER.X[test])
        counts.append(validation.confusion_matrix(CANCER.y[test], said).counts.ravel())
    _, false_alarms, missed, _ = np.transpose(counts)
    rates = (false_alarms + missed) / 171
    assert 0.005 < rates.min() < 0.025 < 0.04 < rates.max() < 0.065
    assert missed.sum() > 2 * false_alarms.sum()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_leak_through_scaling_is_small(seed):
    leaky = scaling.StdScaler().fit_transform(CANCER.X)
    honest = cross_error(Scaled(KNNClassifier(9)), CANCER.X, CANCER.y, 10, seed)
    assert cross_error(KNNClassifier(9), leaky, CANCER.y, 10, seed) == pytest.approx(
        honest, abs=0.01
    )


def line_over_neighbors(X, truth, seed):
    y = truth + np.random.default_rng([seed, 1]).normal(0, 0.3, len(X))
    k = error_by_k(KNNRegressor(), X[:50], y[:50], range(1, 31)).best_k
    line, knn = (m.fit(X[:50], y[:50]) for m in (LinearRegressor(), KNNRegressor(k)))
    return error(line, X[50:], y[50:]) / error(knn, X[50:], y[50:])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_line_wins_on_a_straight_truth_and_loses_on_a_curved_one(seed):
    rng = np.random.default_rng(seed)
    X, wide = rng.uniform(0, 2 * np.pi, (2050, 1)), rng.normal(size=(2050, 10))
    assert line_over_neighbors(X, X[:, 0] / 2, seed) < 1
    assert line_over_neighbors(X, np.sin(X[:, 0]), seed) > 1.5
    assert line_over_neighbors(wide, wide.sum(axis=1), seed) < 0.1


@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_crash_the_line_has_three_times_the_error(seed):
    crash = datasets.load("mcycle")
    curve = error_by_k(KNNRegressor(), crash.X, crash.y, range(1, 61), 10, seed)
    assert 1 < curve.best_k < 30
    assert cross_error(LinearRegressor(), crash.X, crash.y, 10, seed) > 3 * curve.validation.min()


def test_more_examples_afford_a_larger_k_but_usually_gain_little():
    gains = []
    for seed in SEEDS:
        few, many = (on_fresh(seed, m, (1, 5, 15, 51, 151))[2] for m in (200, 2000))
        assert many.best_k >= few.best_k
        assert many.validation[-1] < many.validation.min() + 0.01 < few.validation[-1]
        gains.append(few.validation.min() - many.validation.min())
    assert 0 < np.median(gains) < 0.015
