import warnings
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import KNNRegressor, datasets, plots
from knn_course.fast import normal_equations
from knn_course.local_regression import LocalRegression, Tricube
from knn_course.weighting import Gaussian

pytestmark = pytest.mark.usefixtures("either_way")
LINE = np.arange(10.0)[:, None]
ON_LINE = 2 * LINE[:, 0] + 1


def tricube(d, k):
    return np.clip(1 - (d / np.sort(d)[k - 1]) ** 3, 0, None) ** 3


def by_scikit_learn(X, y, q, w, degree):
    features = PolynomialFeatures(degree).fit_transform(X - q)
    return LinearRegression(fit_intercept=False).fit(features, y, sample_weight=w).coef_[0]


def exact_line(x, y, w, q):
    x, y, w = (np.array([Fraction(float(v)) for v in values]) for values in (x, y, w))
    mean_x, mean_y = w @ x / w.sum(), w @ y / w.sum()
    slope = w @ ((x - mean_x) * (y - mean_y)) / (w @ (x - mean_x) ** 2)
    return float(mean_y + slope * (Fraction(q) - mean_x))


def test_by_hand():
    X, y, halving = [[0], [1], [2]], [0, 3, 4], Gaussian(1 / np.log(2))  # weights 1, 1/2, 1/16
    predicted = [LocalRegression(halving, d).fit(X, y).predict([[0]])[0] for d in (0, 1, 2)]
    assert predicted == pytest.approx([28 / 25, 2 / 25, 0])


@pytest.mark.parametrize("n", [1, 3])
@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("most_cells", [2**22, 800])
def test_against_scikit_learns_weighted_least_squares(n, degree, most_cells, monkeypatch):
    monkeypatch.setattr(normal_equations, "MAX_PRODUCTS", most_cells)
    rng = np.random.default_rng(n)
    X, y, Q = rng.normal(size=(80, n)), rng.normal(size=80), rng.normal(size=(6, n))
    for options, weigh in [
        ({"weights": Gaussian(2)}, lambda d: np.exp(-(d**2) / 2)),
        ({"span": 0.4}, lambda d: tricube(d, 32)),
        ({}, lambda d: tricube(d, 60)),
    ]:
        model = LocalRegression(degree=degree, **options).fit(X, y)
        expected = [
            by_scikit_learn(X, y, q, weigh(np.linalg.norm(X - q, axis=1)), degree) for q in Q
        ]
        assert model.predict(Q) == pytest.approx(expected, abs=1e-9)
        assert [model.fit_at(q)([q])[0] for q in Q] == pytest.approx(expected, abs=1e-9)


def test_degree_0_is_kernel_regression():
    data, Q = datasets.load("mcycle"), np.linspace(-50, 100, 700)[:, None]
    expected = KNNRegressor(None, weights=Gaussian(4)).fit(data.X, data.y).predict(Q)
    assert LocalRegression(Gaussian(4), 0).fit(data.X, data.y).predict(Q) == pytest.approx(expected)


@settings(max_examples=60)
@given(st.integers(0, 999), st.sampled_from([0.1, 1, 100]), st.sampled_from([0, 1.7e9]))
def test_narrow_kernels_and_offsets_against_exact_fractions(seed, C, offset):
    rng = np.random.default_rng(seed)
    x = offset + np.r_[0:6, rng.integers(6, size=6)]
    y, q = rng.normal(size=12), offset + rng.uniform(-8, 13)
    predicted = LocalRegression(Gaussian(C)).fit(x[:, None], y).predict([[q]])
    assert predicted == pytest.approx([exact_line(x, y, Gaussian(C)(abs(x - q)), q)], abs=1e-7)


def test_a_narrow_kernel_on_repeated_rows_at_the_mean():
    x, y = np.array([0.1, 0.4, 0.4, 0.4, 0.7]), np.array([9, 1, 2, 7, -3])
    for C in 0.09 / np.arange(10, 100, 5):
        expected = exact_line(x, y, Gaussian(C)(abs(x - 0.41)), 0.41)
        assert LocalRegression(Gaussian(C)).fit(x[:, None], y).predict([[0.41]]) == pytest.approx(
            expected
        )


@given(st.permutations(range(8)))
@settings(max_examples=20)
def test_repeated_x(order):
    X, y = np.repeat([[0], [1]], 4, axis=0), np.array([1, 2, 3, 4, 11, 12, 13, 14])
    model = LocalRegression(span=0.5).fit(X[order], y[order])
    assert model.predict([[0], [1], [0.5]]) == pytest.approx([2.5, 12.5, 7.5])


@pytest.mark.parametrize("unit", [1e-150, 1e-9, 1, 1e9, 1e150])
@pytest.mark.parametrize("degree", [1, 2])
def test_units(unit, degree):
    Q, bent = np.array([[-1], [2.5], [9]]), np.sin(ON_LINE)
    for ours, plain in [(Gaussian(2 * unit**2), Gaussian(2)), (None, None)]:
        model = LocalRegression(ours, degree)
        assert model.fit(LINE * unit, ON_LINE).predict(Q * unit) == pytest.approx([-1, 6, 19])
        expected = LocalRegression(plain, degree).fit(LINE, bent).predict(Q)
        assert model.fit(LINE * unit, bent).predict(Q * unit) == pytest.approx(expected)


@pytest.mark.parametrize("degree", [1, 2])
def test_a_far_query_gets_the_line_or_else_the_nearest_target(degree):
    wide, narrow = (LocalRegression(Gaussian(C), degree).fit(LINE, ON_LINE) for C in (0.5, 0.01))
    assert wide.predict([[40]]) == pytest.approx([81])
    assert narrow.predict([[40]]) == [19]
    assert narrow.fit_at(40).used.tolist() == [True] + [False] * degree


def test_a_singular_fit_leaves_out_terms():
    parabola = LocalRegression("uniform", degree=2)
    assert parabola.fit([[0], [1], [1]], [1, 2, 4]).predict([[3]]) == pytest.approx([7])
    assert parabola.fit_at(3).used.tolist() == [True, True, False]
    assert parabola.fit([[0.3], [0.1 + 0.2]], [1, 2]).predict([[3]]) == pytest.approx([1.5])
    assert parabola.fit([[5]], [4]).predict([[3]]) == [4]
    padded = np.column_stack([np.ones(10), LINE, 3 * LINE])  # a constant column and a copy
    assert parabola.fit(padded, ON_LINE**2).predict([[1, 2.5, 7.5]]) == pytest.approx([36])


def test_the_span_treats_decimals_as_on_paper():
    assert np.count_nonzero(Tricube(0.29)(np.arange(100))) == 28
    model = LocalRegression(span=0.5).fit([[0.1], [0.3], [5], [6]], [1, 3, 0, 0])
    assert model.fit_at(0.2).weights.tolist() == [1, 1, 0, 0]


def test_fit_copies_its_input():
    X, y = LINE.copy(), ON_LINE.copy()
    model = LocalRegression().fit(X, y)
    X[:], y[:] = 0, 0
    assert model.predict([[2]]) == pytest.approx(model.fit_at(2)([[2]])) == [5]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"span": 0}, "span must be"),
        ({"span": 5}, "span must be"),
        ({"span": 0.5, "weights": "uniform"}, "not both"),
        ({"degree": 3}, "0, 1 or 2"),
        ({"degree": 0.5}, "whole number"),
        ({"weights": 0.5}, "Gaussian"),
        ({"degree": 2}, "861 terms"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(ValueError, match=message):
        LocalRegression(**options).fit(np.eye(40), np.arange(40))


def test_overflow_is_an_error():
    with pytest.raises(ValueError, match="overflows"):
        LocalRegression(degree=2).fit(LINE, ON_LINE**2).predict([[1e200]])


with warnings.catch_warnings(action="ignore"):  # that it does not inherit from BaseEstimator
    every_check = parametrize_with_checks([LocalRegression()])


@every_check
def test_check_estimator(estimator, check):
    check(estimator)


def test_the_figure():
    ax = plots.local_fit(LocalRegression(span=0.4), LINE, LINE[:, 0] ** 2, query=4.5)
    drawn = {line.get_label(): line.get_xydata() for line in ax.lines}
    assert drawn["at the query"].tolist() == [[4.5, pytest.approx(20.5)]]
    x, y = drawn["local fit"].T
    assert y == pytest.approx(9 * x - 20)  # through (4, 16) and (5, 25)
    assert ax.collections[1].get_offsets().tolist() == [[4, 16], [5, 25]]
