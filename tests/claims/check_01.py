"""The conclusions of lesson 1, on other orders and other samples of the rows."""

import numpy as np
import pytest

from knn_course import datasets, distances, nearest, scaling

every_seed = pytest.mark.parametrize("seed", range(1, 11))


def sample(name, seed, share=0.8):
    data = datasets.load(name)
    rows = np.random.default_rng(seed).permutation(len(data.y))[: int(share * len(data.y))]
    return data.X[rows], data.y[rows]


def matches(X, y):
    return np.mean(y[nearest(X)[1][:, 0]] == y)


def gain_from_standardizing(X, y):
    return matches(scaling.StdScaler().fit_transform(X), y) - matches(X, y)


@every_seed
def test_the_nearest_neighbor_reads_at_least_95_percent_of_new_digits(seed):
    X, y = sample("digits", seed, share=1)
    rows = nearest(X[:1500], X[1500:])[1][:, 0]
    assert np.mean(y[rows] == y[1500:]) >= 0.95


@every_seed
def test_petals_tell_the_species_better_than_sepals(seed):
    X, y = sample("iris", seed)
    assert matches(X[:, 2:], y) > matches(X[:, :2], y) + 0.1


@every_seed
def test_a_copied_feature_counts_twice_except_under_chebyshev(seed):
    a, b = np.random.default_rng(seed).normal(size=(2, 3))
    copied = a[[0, 0, 1, 2]], b[[0, 0, 1, 2]]
    for p in (1, 2):
        doubled = distances.Minkowski(p, weights=[2, 1, 1])(a, b)
        assert distances.Minkowski(p)(*copied) == pytest.approx(doubled)
    assert distances.chebyshev(*copied) == distances.chebyshev(a, b)


@every_seed
@pytest.mark.parametrize("scaler", [scaling.StdScaler, scaling.RangeScaler])
def test_scaling_cancels_the_units(scaler, seed):
    X, _ = sample("wine", seed)
    units = 10.0 ** np.random.default_rng(seed).integers(-5, 6, size=13)
    assert np.allclose(scaler().fit_transform(X * units), scaler().fit_transform(X))


@every_seed
def test_standardizing_helps_the_wines_a_great_deal(seed):
    assert gain_from_standardizing(*sample("wine", seed)) > 0.1


@every_seed
def test_proline_drowns_out_the_other_features_of_the_wines(seed):
    X, y = sample("wine", seed)
    assert X[:, -1].var() > 0.99 * X.var(axis=0).sum()
    assert matches(X[:, :-1], y) > matches(X, y)


@every_seed
def test_standardizing_hardly_changes_the_flowers(seed):
    assert abs(gain_from_standardizing(*sample("iris", seed))) < 0.05


@every_seed
def test_standardizing_harms_the_digits_a_little(seed):
    assert -0.03 < gain_from_standardizing(*sample("digits", seed)) < 0


def test_nearly_blank_pixels_cause_much_of_that_harm():
    samples = [sample("digits", seed) for seed in range(1, 11)]
    with_all = np.mean([gain_from_standardizing(X, y) for X, y in samples])
    without = np.mean([gain_from_standardizing(X[:, X.std(axis=0) > 1], y) for X, y in samples])
    assert abs(without) < abs(with_all) / 2


@every_seed
@pytest.mark.parametrize("scaler", [scaling.StdScaler, scaling.RangeScaler])
def test_one_typing_slip_all_but_removes_a_feature(scaler, seed):
    X, _ = sample("wine", seed)
    X[0, 0] = 1000
    spreads = scaler().fit_transform(X)[1:].std(axis=0)
    assert spreads[0] < 0.02 * spreads[1:].mean()
