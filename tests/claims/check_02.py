"""The conclusions of lesson 2, on other seeds and other orders of the rows."""

from collections import Counter, defaultdict

import numpy as np
import pytest

from knn_course import KNNClassifier, OneNN, datasets, voronoi

SEEDS = range(11, 21)
every_seed = pytest.mark.parametrize("seed", SEEDS)
TREES = np.array([[2, 2], [3, 7], [6, 5], [8, 8], [8, 1]])
KINDS = np.array(["ash", "ash", "birch", "birch", "ash"])
MAP = np.random.default_rng(1).uniform(0, 10, size=(5000, 2))


def error(model, m, seed, noise=0.3):
    train, test = datasets.moons(m, noise, seed), datasets.moons(5000, noise, 1000 + seed)
    return 1 - model.fit(train.X, train.y).score(test.X, test.y)


@every_seed
def test_the_boundary_keeps_growing(seed):
    moons = datasets.moons(400, 0.3, seed)
    box = (-2, 3, -1.5, 2)
    counts = [len(voronoi.boundary(moons.X[:m], moons.y[:m], box)) for m in (4, 20, 100, 400)]
    assert np.all(np.diff(counts) > 0)


@every_seed
def test_the_training_error_is_zero_even_with_labels_from_a_hat(seed):
    moons = datasets.moons(400, 0.3, seed)
    for y in (moons.y, np.random.default_rng(seed).permutation(moons.y)):
        assert OneNN().fit(moons.X, y).score(moons.X, y) == 1


def test_the_test_error_falls_and_then_stalls_near_12_percent():
    mean = {m: np.mean([error(OneNN(), m, seed) for seed in SEEDS]) for m in (4, 20, 400, 1600)}
    assert mean[4] > mean[20] > mean[400]
    assert mean[400] == pytest.approx(mean[1600], abs=0.01)
    assert mean[1600] == pytest.approx(0.12, abs=0.01)


@every_seed
def test_a_vote_of_25_makes_clearly_fewer_errors(seed):
    assert error(KNNClassifier(25), 1600, seed) < error(OneNN(), 1600, seed) - 0.02


@every_seed
def test_new_examples_on_an_island_mostly_belong_to_the_class_around_it(seed):
    train, test = datasets.moons(1600, 0.3, seed), datasets.moons(5000, 0.3, 1000 + seed)
    nearest_says = OneNN().fit(train.X, train.y).predict(test.X)
    around = KNNClassifier(25).fit(train.X, train.y).predict(test.X)
    on_an_island = nearest_says != around
    assert np.mean(around[on_an_island] == test.y[on_an_island]) > 0.5


@every_seed
def test_without_overlap_the_vote_has_no_advantage(seed):
    alone, vote = (error(model, 400, seed, noise=0.1) for model in (OneNN(), KNNClassifier(25)))
    assert alone < 0.01
    assert alone < vote + 0.005


def test_twins_force_11_errors_and_one_group_of_three_makes_the_twelfth():
    sepals = datasets.load("iris").select("sepal_length", "sepal_width")
    groups = defaultdict(list)
    for row, species in zip(sepals.X, sepals.y):
        groups[tuple(row)].append(species)
    assert sum(len(group) - max(Counter(group).values()) for group in groups.values()) == 11
    outvoted = [g for g in groups.values() if g.count(g[0]) < max(Counter(g).values())]
    assert [len(group) for group in outvoted] == [3]


@every_seed
def test_twins_cause_training_errors_in_any_order(seed):
    iris = datasets.load("iris")
    rows = np.random.default_rng(seed).permutation(150)
    X, y = iris.X[rows, :2], iris.y[rows]
    assert np.sum(OneNN().fit(X, y).predict(X) != y) >= 11


def test_each_of_the_five_trees_is_needed_and_the_sixth_is_not():
    def predictions(X, y):
        return OneNN().fit(X, y).predict(MAP)

    original = predictions(TREES, KINDS)
    for row in range(5):
        assert np.any(predictions(np.delete(TREES, row, 0), np.delete(KINDS, row)) != original)
    assert np.all(predictions(np.vstack([TREES, [1, 1]]), [*KINDS, "ash"]) == original)


@pytest.mark.parametrize(("metric", "convex"), [("euclidean", True), ("manhattan", False)])
def test_cells_are_convex_under_euclidean_distance_but_not_manhattan(metric, convex):
    cell = OneNN(metric).fit(TREES, range(5)).predict
    a, b = MAP[:2500], MAP[2500:]
    together = cell(a) == cell(b)
    assert np.all(cell((a + b) / 2)[together] == cell(a)[together]) == convex
