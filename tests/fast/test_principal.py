"""The shortcuts to principal directions, on tables that were built from known ones."""

import numpy as np
import pytest

from knn_course.fast import principal
from knn_course.projections import PCA


def built_from(lengths, m, n):
    rng = np.random.default_rng(0)
    readings = rng.normal(size=(m, len(lengths)))
    readings = np.linalg.qr(readings - readings.mean(axis=0))[0]
    directions = np.linalg.qr(rng.normal(size=(n, len(lengths))))[0].T
    return readings * lengths @ directions, directions


@pytest.mark.parametrize(("m", "n"), [(1100, 1000), (1000, 1100)])
@pytest.mark.parametrize("rank", [5, 200])
def test_lanczos_finds_the_leading_directions(m, n, rank):
    lengths = 1 / np.arange(1, rank + 1)
    X, directions = built_from(lengths, m, n)
    assert principal.by_lanczos(X if m > n else X.T, 4) is not None
    pca = PCA(4).fit(X)
    assert np.allclose(np.abs(pca.directions_ @ directions[:4].T), np.eye(4), atol=1e-7)
    assert np.allclose(pca.spreads_, lengths[:4] / np.sqrt(m - 1), rtol=1e-10)


def test_lanczos_misses_none_of_many_equal_spreads():
    X, _ = built_from(np.array([3.0] * 12 + [1.0] * 30), 1000, 1000)
    assert np.allclose(principal.by_lanczos(X, 14)[0], [9] * 12 + [1] * 2)


def test_lanczos_gives_up_on_noise():
    assert principal.by_lanczos(np.random.default_rng(0).normal(size=(1000, 1000)), 4) is None


@pytest.mark.parametrize(("smallest", "trusted"), [(1e-3, True), (1e-6, False)])
def test_a_spread_that_squaring_would_spoil_is_left_to_the_textbook(smallest, trusted):
    X, _ = built_from(np.array([1, smallest]), 300, 50)
    assert (principal.widest_directions(X, np.arange(50), 2) is not None) == trusted
    assert PCA(2).fit(X).spreads_[1] == pytest.approx(smallest / np.sqrt(299), rel=1e-8)


@pytest.mark.parametrize("blur", [0, 1e-8])
def test_one_hot_columns_take_the_shortcut_but_nearly_one_hot_ones_do_not(blur):
    rng = np.random.default_rng(0)
    X = np.eye(30)[np.arange(900) % 30] + blur * rng.normal(size=(900, 30))
    found = principal.widest_directions(X - X.mean(axis=0), np.arange(30), 30)
    assert (found is None) == (blur > 0)
    assert np.count_nonzero(PCA().fit(X).spreads_) == 29 + (blur > 0)
