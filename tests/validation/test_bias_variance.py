import numpy as np
import pytest

from knn_course import KNNRegressor, datasets
from knn_course.validation import bias_and_variance, refits

SAMPLES = [datasets.sine(20, seed=seed) for seed in range(6)]
GRID = np.linspace(0, 6, 9)


def test_each_sample_gets_its_own_fit():
    model = KNNRegressor(20)
    fits = refits(model, SAMPLES, GRID[:, None])
    assert fits == pytest.approx(np.array([[sample.y.mean()] * 9 for sample in SAMPLES]))
    assert not model.__sklearn_is_fitted__()


def test_the_two_parts_add_up_to_the_squared_miss():
    fits = refits(KNNRegressor(8), SAMPLES, GRID[:, None])
    squared_bias, variance = bias_and_variance(fits, np.sin(GRID))
    assert variance == pytest.approx(fits.var(axis=0).mean())
    assert squared_bias + variance == pytest.approx(np.mean((fits - np.sin(GRID)) ** 2))


def test_bad_input():
    with pytest.raises(ValueError, match="no data sets"):
        refits(KNNRegressor(), [], [[0]])
    with pytest.raises(ValueError, match="one number for each query"):
        bias_and_variance(np.ones((3, 9)), GRID[:, None])
