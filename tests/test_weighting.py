import numpy as np
import pytest
from scipy import stats
from sklearn.neighbors import KNeighborsRegressor

from knn_course import KNNClassifier, KNNRegressor, datasets, validation
from knn_course.weighting import Gaussian, inverse

CRASH = datasets.load("mcycle")
X, y = [[1], [2], [4]], [10, 20, 90]


def predict(X, y, q, weights):
    return KNNRegressor(len(X), weights=weights).fit(np.c_[X], y).predict([[q]]).item()


def test_weights_are_in_proportion_to_their_formulas():
    d = np.array([0.5, 1, 3])
    assert inverse(d) * d == pytest.approx([0.5] * 3)
    assert Gaussian(2)(d) / np.exp(-(d**2) / 2) == pytest.approx([np.exp(0.125)] * 3)


@pytest.mark.parametrize("weights", ["inverse", lambda d: 1 / d])
def test_zero_distance(weights):
    assert predict([0, 0, 1], [1, 3, 100], 0, weights) == 2


def test_gaussian_weights_do_not_underflow():
    assert predict([0, 1], [1, 3], 40, Gaussian(1)) == 3
    assert predict([0, 1e200], [1, 3], 9e199, Gaussian(1)) == 3


def test_inverse_weights_do_not_overflow():
    assert predict([1e-320, 3e-320], [0, 4], 0, "inverse") == pytest.approx(1, rel=1e-3)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (lambda d: 1.0, "returned shape"),
        (lambda d: -d, "0 or more"),
        (lambda d: d * np.nan, "returned nan"),
        (lambda d: d < 1, "0 to every neighbor"),
        ("distance", "must be one of"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        predict([0, 1], [1, 3], 40, weights)


@pytest.mark.parametrize("C", [0, -1, np.nan, np.inf, "1"])
def test_bad_bandwidth(C):
    with pytest.raises(ValueError, match="bandwidth C"):
        Gaussian(C)


def nadaraya_watson(C, k=None):
    return KNNRegressor(k, weights=Gaussian(C))


def test_nadaraya_watson_and_its_leave_one_out_error_match_the_textbook():
    K = stats.norm.pdf(CRASH.X - CRASH.X.T, scale=1.5)  # C is twice the variance
    model = nadaraya_watson(4.5).fit(CRASH.X, CRASH.y)
    assert model.predict(CRASH.X) == pytest.approx(K @ CRASH.y / K.sum(axis=1))
    np.fill_diagonal(K, 0)
    expected = np.mean((CRASH.y - K @ CRASH.y / K.sum(axis=1)) ** 2)
    assert validation.cross_error(model, CRASH.X, CRASH.y, folds=133) == pytest.approx(expected)


def test_inverse_weights_match_scikit_learn():
    data, Q = datasets.sine(), np.linspace(0, 6, 40)[:, None]
    theirs = KNeighborsRegressor(50, weights="distance").fit(data.X, data.y).predict(Q)
    ours = KNNRegressor(None, weights="inverse").fit(data.X, data.y).predict(Q)
    assert ours == pytest.approx(theirs)


def test_cutting_off_at_k_makes_a_jump():
    Q = [[2.5 - 1e-9], [2.5 + 1e-9]]  # the second neighbor changes from x = 1 to x = 4
    cut, whole = (np.ptp(nadaraya_watson(2, k).fit(X, y).predict(Q)) for k in (2, None))
    assert cut == pytest.approx(80 / (1 + np.e))
    assert whole < 1e-6


def test_inverse_weights_on_all_examples_give_the_majority_in_ten_dimensions():
    rng = np.random.default_rng(0)
    points = rng.random((2500, 10))
    labels = points[:, 0] > 0.7
    every, few = (
        KNNClassifier(k, weights="inverse").fit(points[:2000], labels[:2000]) for k in (None, 15)
    )
    assert not every.predict(points[2000:]).any()
    assert few.score(points[2000:], labels[2000:]) > 0.85


@pytest.mark.parametrize("weights", [inverse, Gaussian(1)])
def test_one_distance_has_no_relative_weight(weights):
    with pytest.raises(ValueError, match=r"give a list of distances, such as \[0, 2.0\]"):
        weights(2.0)
