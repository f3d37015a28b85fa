import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from knn_course import KNNRegressor
from knn_course.attention import attend, softmax
from knn_course.weighting import Gaussian


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=8))
def test_softmax_is_scipys_however_large_the_scores(scores):
    assert softmax(scores) == pytest.approx(special.softmax(scores))


@pytest.mark.parametrize("temperature", [1e-4, 0.05, 3])
def test_at_unit_length_attention_is_the_gaussian_weighted_mean(temperature):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(60, 5))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    queries, keys, values = points[:10], points[10:], rng.normal(size=50)
    model = KNNRegressor(k=None, weights=Gaussian(2 * temperature)).fit(keys, values)
    assert attend(queries, keys, values, temperature) == pytest.approx(model.predict(queries))


def test_a_longer_key_scores_higher_and_values_may_be_rows():
    found = attend([[1], [0]], [[np.log(3)], [0]], [[4, 0], [0, 8]])
    assert found == pytest.approx(np.array([[3, 2], [2, 4]]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: softmax([]), "at least one score"),
        (lambda: attend([1, 0], [[1, 0]], [1]), "one row per example"),
        (lambda: attend([[1]], [[1, 0]], [1]), "expecting 2 features"),
        (lambda: attend([[1]], [[1], [2]], [1]), "each of the 2 keys"),
        (lambda: attend([[1]], [[1]], ["cat"]), "column of 0 and 1"),
        (lambda: attend([[1]], [[1]], [1], temperature=0), "above 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
