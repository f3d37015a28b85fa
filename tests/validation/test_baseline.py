import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from knn_course.validation import LinearRegressor, cross_error


@pytest.mark.parametrize("n", [1, 6])
def test_the_line_is_scikit_learns(n):
    rng = np.random.default_rng(n)
    X, y, Q = 1000 + rng.normal(size=(40, n)), rng.normal(size=40), 1000 + rng.normal(size=(9, n))
    expected = LinearRegression().fit(X, y).predict(Q)
    assert LinearRegressor().fit(X, y).predict(Q) == pytest.approx(expected)
    assert cross_error(LinearRegressor(), X, y) == pytest.approx(
        cross_error(LinearRegression(), X, y)
    )


def test_constant_and_repeated_features_do_no_harm():
    model = LinearRegressor().fit([[0, 5, 0], [1, 5, 1], [2, 5, 2]], [1, 3, 5])
    assert model.predict([[4, 5, 4]]) == pytest.approx([9])


def test_bad_input():
    with pytest.raises(ValueError, match="not fitted"):
        LinearRegressor().predict([[0]])
    with pytest.raises(ValueError, match="feature"):
        LinearRegressor().fit([[0], [1]], [0, 1]).predict([[0, 1]])
