import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.interpolate import RBFInterpolator
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import nearest, plots, rbf
from knn_course._support import ridge
from knn_course.rbf import InterpolationWarning, RBFNetwork, k_means


def sample(m, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(0, 5, size=(m, 2))
    return X, np.sin(X).sum(axis=1) + rng.normal(0, 0.1, m), rng.uniform(0, 5, size=(9, 2))


def test_by_hand():
    network = RBFNetwork(C=1 / np.log(2)).fit([[0], [1]], [1, 3])  # a bump halves at distance 1
    assert network.heights_ == pytest.approx([-2, 2])
    assert network.predict([[0], [2], [1e300]]) == pytest.approx([1, 2 - 2 / 16 + 2 / 2, 2])


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from([0, 0.1]))
def test_interpolation_equals_scipys_and_a_ridge_scikit_learns(seed, ridge):
    X, y, Q = sample(25, seed)
    if ridge:
        peer = Ridge(ridge, fit_intercept=False).fit(rbf_kernel(X, gamma=4), y - y.mean())
        expected = peer.predict(rbf_kernel(Q, X, gamma=4))
    else:
        expected = RBFInterpolator(X, y - y.mean(), kernel="gaussian", epsilon=2, degree=-1)(Q)
    predicted = RBFNetwork(C=0.25, ridge=ridge).fit(X, y).predict(Q)
    assert predicted == pytest.approx(y.mean() + expected, abs=1e-8)


def test_fewer_centers_are_least_squares_in_any_blocks(monkeypatch):
    monkeypatch.setattr(ridge, "BATCH", 64)
    X, y, Q = sample(200)
    network = RBFNetwork(C=2, centers=12).fit(X, y)
    heights = np.linalg.lstsq(rbf_kernel(X, network.centers_, 0.5), y - y.mean())[0]
    assert network.predict(Q) == pytest.approx(
        y.mean() + rbf_kernel(Q, network.centers_, 0.5) @ heights
    )


def test_k_means_ends_at_the_means_and_follows_its_seed():
    X = sample(200)[0]
    centers = k_means(X, 7)
    owners = nearest(centers, X)[1][:, 0]
    assert np.allclose(centers, [X[owners == j].mean(axis=0) for j in range(7)])
    assert np.array_equal(centers, k_means(X, 7))
    assert not np.array_equal(centers, k_means(X, 7, seed=1))


@pytest.mark.parametrize("unit", [1e-200, 1e9, 1e200])
@pytest.mark.parametrize("centers", [None, 1, 5])
def test_the_default_width_follows_the_unit(unit, centers):
    X, y, Q = sample(20)
    expected = RBFNetwork(centers=centers).fit(X, y).predict(Q)
    scaled = RBFNetwork(centers=centers).fit(X * unit, y * unit).predict(Q * unit)
    assert scaled / unit == pytest.approx(expected)


def test_singular_fits():
    with pytest.warns(InterpolationWarning, match="by 1"):
        network = RBFNetwork(C=1).fit([[0], [0], [1]], [1, 3, 8])
    assert network.predict([[0], [1]]) == pytest.approx([2, 8])
    with pytest.warns(InterpolationWarning, match="too wide"):
        assert np.isfinite(RBFNetwork(C=1e9).fit(*sample(30)[:2]).heights_).all()
    twice = RBFNetwork(C=1, centers=[[0], [0], [1]]).fit([[0], [1]], [1, 3])
    assert twice.predict([[0], [1]]) == pytest.approx([1, 3])
    assert RBFNetwork().fit([[7]], [4]).predict([[0]]) == [4]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"C": 0}, "bandwidth C"),
        ({"ridge": -1}, "ridge must be"),
        ({"centers": 0}, "whole number"),
        ({"centers": 3}, "2 distinct"),
        ({"centers": 10**6}, "over the limit"),
        ({"centers": [[0, 0]]}, "2 features"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(ValueError, match=message):
        RBFNetwork(**options).fit([[0], [0], [1]], [1, 2, 3])


def test_too_many_examples_to_interpolate():
    with pytest.raises(ValueError, match="centers=100"):
        RBFNetwork().fit(*sample(rbf.MAX_CENTERS + 1)[:2])


with warnings.catch_warnings(action="ignore"):  # that it does not inherit from BaseEstimator
    every_check = parametrize_with_checks([RBFNetwork()])


@every_check
@pytest.mark.filterwarnings("ignore::knn_course.rbf.InterpolationWarning")
def test_check_estimator(estimator, check):
    check(estimator)


def test_the_bumps_in_the_figure_add_up_to_its_curve():
    curve, *bumps, centers = plots.rbf_bumps(RBFNetwork(C=1), [[0], [1], [3]], [5, 8, 2]).lines
    assert curve.get_ydata() == pytest.approx(5 + sum(bump.get_ydata() - 5 for bump in bumps))
    assert centers.get_xydata().tolist() == [[0, 5], [1, 5], [3, 5]]


@pytest.mark.filterwarnings("ignore::knn_course.rbf.InterpolationWarning")
@pytest.mark.parametrize(("C", "ridge", "error"), [(0.05, 0, 1e-7), (1, 0.1, 1e-9), (5, 0, 1e-4)])
def test_a_center_on_each_example_is_the_same_whether_given_or_not(C, ridge, error):
    """Without a ridge, both ways lose digits: the condition numbers are 1e6 and over 1e16."""
    rng = np.random.default_rng(0)
    X, Q, y = rng.random((40, 2)), rng.random((20, 2)), rng.normal(size=40)
    X[:, 0] = X[:, 0].round(1)  # so that sorting the centers needs both columns
    square, given = (rbf.RBFNetwork(C, c, ridge).fit(X, y).predict(Q) for c in (None, X))
    assert square == pytest.approx(given, abs=error)
