import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import KNNClassifier, Scaled, datasets, plots, validation
from knn_course.feature_selection import ReliefScaler, relief_weights


def textbook(X, y, k):
    X, weights = X / np.ptp(X, axis=0), np.zeros(X.shape[1])
    for i, x in enumerate(X):
        order = np.argsort(np.abs(X - x).sum(axis=1).round(10), kind="stable")
        for c in set(y):
            if near := [j for j in order if y[j] == c and j != i][:k]:
                share = -1 if c == y[i] else np.mean(y == c) / (1 - np.mean(y == y[i]))
                weights += share * np.abs(X[near] - x).mean(axis=0)
    return weights / len(X)


@settings(max_examples=20)
@given(st.integers(0, 999), st.sampled_from([1, 3, 50]))
def test_against_the_textbook_loop(seed, k):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(8, size=(30, 3)) * [0.1, 1, 70], rng.integers(3, size=30)
    y[0] = 9  # a class of one
    assert relief_weights(X, y, k) == pytest.approx(textbook(X, y, k))
    assert relief_weights(X.tolist(), y, k) == pytest.approx(textbook(X, y, k))


def test_words_and_missing_cells_by_hand():
    X = [["red", 0], ["red", None], ["blue", 0], ["blue", 4]]
    # Hits differ by 0 in color and 1 in size. The misses, rows 2, 2, 0, 0, by 1 and 0, 1, 0, 1.
    assert relief_weights(X, list("aabb"), k=1).tolist() == [1, -0.5]


def test_weights_find_a_pair_that_is_useless_apart():
    X = np.random.default_rng(0).uniform(-1, 1, (300, 10))
    y = X[:, 5] * X[:, 6] > 0
    assert set(np.argsort(relief_weights(X, y))[-2:]) == {5, 6}
    weighted = validation.cross_error(Scaled(KNNClassifier(), ReliefScaler()), X, y, 5)
    assert weighted < validation.cross_error(Scaled(KNNClassifier()), X, y, 5) / 2


def test_without_a_useful_attribute_all_count_alike():
    assert ReliefScaler(1).fit([[0], [1], [2], [3]], list("abab")).weights_.tolist() == [1]


@pytest.mark.parametrize(
    ("y", "k", "message"), [([1, 1], 1, "one class"), ([0.5, 1], 1, "continuous"), ([0, 1], 0, "k")]
)
def test_bad_input(y, k, message):
    with pytest.raises(ValueError, match=message):
        relief_weights([[0], [1]], y, k)


with warnings.catch_warnings(action="ignore"):  # that it does not inherit from BaseEstimator
    every_check = parametrize_with_checks([ReliefScaler()])


@every_check
def test_check_estimator(estimator, check):
    check(estimator)


def test_the_bars_are_sorted_with_their_names():
    iris = datasets.load("iris")
    weights = relief_weights(iris.X, iris.y)
    ax = plots.weight_bars(weights, iris.feature_names)
    assert [bar.get_width() for bar in ax.patches] == sorted(weights, reverse=True)
    assert ax.get_yticklabels()[0].get_text() == iris.feature_names[weights.argmax()]
