"""The conclusions of lesson 3, on other seeds and other orders of the rows."""

import numpy as np
import pytest

from knn_course import KNNClassifier, KNNRegressor, datasets, distances, plots, validation

SEEDS = range(1, 11)
SEPALS = datasets.load("iris").select("sepal_length", "sepal_width")
PETALS = datasets.load("iris").select("petal_length", "petal_width")
GRID = np.stack(np.meshgrid(np.linspace(4, 8.2, 70), np.linspace(1.8, 4.6, 47)), axis=-1)


def shuffled(data, seed):
    order = np.random.default_rng(seed).permutation(len(data.y))
    return data.X[order], data.y[order]


def surface(model, seed):
    return model.fit(*shuffled(SEPALS, seed)).predict(GRID.reshape(-1, 2)).reshape(47, 70)


def borders(picture):
    """How often the class changes going up, and going right."""
    return np.sum(picture[1:] != picture[:-1]), np.sum(picture[:, 1:] != picture[:, :-1])


def misses(seed, k, combine, spoiled=(), Q=None):
    """The misses at Q, or the examples, when those at these places from the left are spoiled."""
    wave = datasets.sine(80, 0.15, seed)
    y = wave.y.copy()
    y[np.argsort(wave.X[:, 0])[list(spoiled)]] += 6
    Q = wave.X if Q is None else Q
    return KNNRegressor(k, combine=combine).fit(wave.X, y).predict(Q) - np.sin(Q[:, 0])


def test_the_mean_is_usually_better_on_clean_targets():
    wins = [np.sum(misses(s, 5, "mean") ** 2) < np.sum(misses(s, 5, "median") ** 2) for s in SEEDS]
    assert sum(wins) >= 8


@pytest.mark.parametrize("seed", SEEDS)
def test_outliers_lift_the_mean_by_a_fifth_and_the_median_is_far_better(seed):
    mean, median = (misses(seed, 5, how, [20, 60]) for how in ("mean", "median"))
    assert np.max(mean - misses(seed, 5, "mean")) == pytest.approx(1.2)
    assert np.sum(median**2) < np.sum(mean**2) / 5


@pytest.mark.parametrize("seed", SEEDS)
def test_it_takes_seven_neighbors_to_resist_three_outliers(seed):
    Q = np.linspace(1, 5, 1000)[:, None]
    worst = [np.abs(misses(seed, k, "median", [40, 41, 42], Q)).max() for k in (5, 6, 7)]
    assert worst[0] > 5 > worst[1] > 2 > 1 > worst[2]


@pytest.mark.parametrize("seed", SEEDS)
def test_islands_vanish_and_then_the_model_underfits(seed):
    lengths = [sum(borders(surface(KNNClassifier(k), seed))) for k in (1, 25, 150)]
    assert lengths[0] > lengths[1] > lengths[2] == 0
    curve = validation.error_by_k(KNNClassifier(), *shuffled(SEPALS, seed), [1, 25, 125, 140], 150)
    assert np.all(np.diff(curve.train) > 0)
    assert curve.best_k == 25


@pytest.mark.parametrize("seed", SEEDS)
def test_nearest_ties_hide_the_underfitting(seed):
    hidden = surface(KNNClassifier(150, ties="nearest"), seed)
    assert np.array_equal(hidden, surface(KNNClassifier(1), seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_lone_setosa_loses_its_ground_and_wins_it_back(seed):
    model = KNNClassifier().fit(*shuffled(SEPALS, seed))
    said = model.predict_each_k([[4.5, 2.3]], [1, 5, 15]).ravel()
    assert said.tolist() == ["setosa", "versicolor", "setosa"]


@pytest.mark.parametrize("seed", SEEDS)
def test_units_turn_the_borders_and_matter_more_than_the_norm(seed):
    def drawn(p=2, weight=1):
        return surface(KNNClassifier(5, distances.Minkowski(p, weights=[1, weight])), seed)

    usual, wide, narrow = drawn(), drawn(weight=100), drawn(weight=0.01**2)
    assert borders(wide)[0] > 2 * borders(wide)[1]
    assert borders(narrow)[1] > 2 * borders(narrow)[0]
    by_norm = max(np.mean(drawn(p) != usual) for p in (0.5, 1, np.inf))
    assert by_norm < min(np.mean(wide != usual), np.mean(narrow != usual))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_larger_k_gives_a_shorter_boundary_with_more_segments_until_near_m(seed):
    moons = datasets.moons(60, 0.3, seed)
    one, some, most = (plots.boundary_segments(moons.X, moons.y, k) for k in (1, 15, 59))
    assert len(some) > 2 * len(one)
    assert len(most) < len(some)
    lengths = [np.linalg.norm(s[:, 1] - s[:, 0], axis=1).sum() for s in (one, some)]
    assert lengths[1] < lengths[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_k_matters_less_for_petals(seed):
    def changed(data):
        few, many = KNNClassifier().fit(*shuffled(data, seed)).predict_each_k(data.X, [1, 25])
        return np.mean(few != many)

    assert changed(PETALS) < changed(SEPALS) / 2
