"""The conclusions of lesson 8, on seeds other than the lesson's."""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, Scaled, datasets, feature_selection, validation
from knn_course.feature_selection import ReliefScaler, Selected, relief_weights

SEEDS = range(10, 20)
IRIS, WINE = datasets.load("iris"), datasets.load("wine")
MODEL = Scaled(KNNClassifier(5))
REAL = 13  # the wines' own columns come first, and then the noise
every_seed = pytest.mark.parametrize("seed", SEEDS)


def signs_table(seed, columns=8):
    X = np.random.default_rng(seed).uniform(-1, 1, size=(200, columns))
    return X, np.where(X[:, 0] * X[:, 1] > 0, "same", "opposite")


def noisy_wine(seed):
    split = validation.hold_out(len(WINE.y), 0.4, WINE.y, seed)
    return datasets.with_noise_features(WINE.X, 20, seed), split


@cache
def wine_path(seed):
    """Ten steps forward; the test error after each; and the test error with all columns."""
    X, split = noisy_wine(seed)
    steps = feature_selection.path(
        MODEL, X[split.train], WINE.y[split.train], "forward", 10, folds=3
    )
    tested = [validation.cross_error(MODEL, X[:, step.columns], WINE.y, split) for step in steps]
    return steps, tested, validation.cross_error(MODEL, X, WINE.y, split)


@every_seed
def test_noise_hurts_most_and_copies_hurt_only_if_the_attribute_is_weak(seed):
    noisy = datasets.with_noise_features(IRIS.X, 64, seed)
    tables = [IRIS.X, noisy] + [IRIS.X[:, [0, 1, 2, 3] + [j] * 64] for j in (1, 3)]
    plain, noise, weak, strong = (
        validation.cross_error(MODEL, table, IRIS.y, seed=seed) for table in tables
    )
    assert noise > weak > plain + 0.05
    assert strong < plain + 0.02


def test_on_most_splits_noise_slips_into_the_first_ten():
    assert sum(max(wine_path(seed)[0][-1].columns) >= REAL for seed in SEEDS) > 5


def test_the_first_few_columns_do_most_of_the_work():
    tested = np.mean([wine_path(seed)[1] for seed in SEEDS], axis=0)
    assert tested[0] - tested[2] > 0.8 * (tested[0] - tested.min())


def test_the_selections_own_error_ends_below_the_test_error():
    own = np.mean([wine_path(seed)[0][-1].error for seed in SEEDS])
    assert 2 * own < np.mean([wine_path(seed)[1][-1] for seed in SEEDS])


def test_three_columns_do_about_as_well_as_all_and_either_can_win():
    gains = [wine_path(seed)[2] - wine_path(seed)[1][2] for seed in SEEDS]
    assert min(gains) < 0 < max(gains)
    assert abs(np.mean(gains)) < 0.03


def test_backward_finds_the_pair_and_forward_only_by_luck():
    def found(select):
        chosen = [select(KNNClassifier(), *signs_table(seed), 2, folds=3) for seed in SEEDS]
        return sum(set(columns) == {0, 1} for columns in chosen)

    assert found(feature_selection.backward) == 10
    assert found(feature_selection.forward) <= 5


def test_in_too_much_noise_leaving_out_a_partner_no_longer_stands_out():
    def stands_out(seed, n):
        X, y = signs_table(seed, n)
        without = [
            validation.cross_error(KNNClassifier(), np.delete(X, j, axis=1), y, 3) for j in range(n)
        ]
        return set(np.argsort(without)[-2:]) == {0, 1}

    assert sum(stands_out(seed, 8) for seed in SEEDS) == 10
    assert sum(stands_out(seed, 60) for seed in SEEDS) <= 2


@every_seed
def test_relief_ranks_the_real_measurements_first(seed):
    X, (train, _) = noisy_wine(seed)
    weights = relief_weights(X[train], WINE.y[train])
    assert np.all(np.argsort(-weights)[:12] < REAL)
    assert abs(weights[REAL:].mean()) < 0.005


def test_only_selecting_inside_the_folds_is_honest():
    coin, outside, inside = np.arange(60) % 2, [], []
    selecting = Selected(KNNClassifier(), n_features=2, folds=3)
    for seed in SEEDS:
        X = np.random.default_rng(seed).normal(size=(60, 20))
        outside.append(selecting.fit(X, coin).steps_[-1].error)
        inside.append(validation.cross_error(selecting, X, coin, folds=3))
    assert max(outside) < 0.45
    assert np.mean(inside) == pytest.approx(0.5, abs=0.05)


def test_the_winners_score_misleads_most_with_many_columns_and_few_rows():
    def score(shape, seed):
        X, y = np.random.default_rng(seed).normal(size=shape), np.arange(shape[0]) % 2
        return feature_selection.path(KNNClassifier(), X, y, n_features=1, folds=2)[-1].error

    narrow, wide, tall = (
        np.mean([score(shape, seed) for seed in SEEDS]) for shape in [(50, 3), (50, 40), (300, 40)]
    )
    assert wide < min(narrow, tall) - 0.05


def remedies_on(table_for):
    """The mean errors with all columns, forward, backward and Relief, on one split per seed."""
    selections = [Selected(MODEL, direction, 2, folds=2) for direction in ("forward", "backward")]
    remedies = [MODEL, *selections, Scaled(KNNClassifier(5), ReliefScaler())]
    errors = []
    for seed in SEEDS:
        X, y = table_for(seed)
        split = validation.hold_out(len(y), 1 / 3, y, seed)
        errors.append([validation.cross_error(remedy, X, y, split) for remedy in remedies])
    return np.mean(errors, axis=0)


def test_every_remedy_helps_the_noisy_iris():
    everything, *remedies = remedies_on(
        lambda seed: (datasets.with_noise_features(IRIS.X, 8, seed), IRIS.y)
    )
    assert max(remedies) < everything - 0.05
    assert remedies[-1] < min(remedies) + 0.02


def test_only_backward_and_relief_reliably_help_the_signs():
    everything, forward, backward, relief = remedies_on(signs_table)
    assert max(backward, relief) < min(everything, forward) / 2
    assert relief < backward + 0.02


def test_two_columns_are_too_few_for_the_wines_but_weights_do_no_harm():
    everything, forward, backward, relief = remedies_on(lambda _: (WINE.X, WINE.y))
    assert min(forward, backward) > everything + 0.03
    assert relief < everything + 0.02


@every_seed
def test_selection_notices_copies_and_relief_does_not(seed):
    X = IRIS.X[:, [0, 1, 2, 3] + [3] * 16]
    weights = relief_weights(X, IRIS.y)
    assert weights[3:] == pytest.approx(weights.max())
    assert np.sum(feature_selection.forward(MODEL, X, IRIS.y, seed=seed) >= 3) == 1
