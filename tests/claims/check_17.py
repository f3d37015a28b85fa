"""The conclusions of lesson 17, on other splits and seeds than its own, and against rivals."""

from functools import cache

import numpy as np
import pytest

from knn_course import KNNClassifier, Scaled, datasets, nearest, validation
from knn_course.projections import NCA, PCA, Whiten

SEEDS = range(10, 14)
every_seed = pytest.mark.parametrize("seed", SEEDS)


@cache
def split(seed):
    fashion = datasets.load("fashion")
    train, test = np.split(np.random.default_rng(seed).permutation(4000), [3000])
    return fashion.X[train], fashion.y[train], fashion.X[test], fashion.y[test]


def accuracy(X, y, Q, truth, scaler=None):
    model = KNNClassifier(5) if scaler is None else Scaled(KNNClassifier(5), scaler)
    return model.fit(X, y).score(Q, truth)


def shifted(images, by):
    return np.pad(images.reshape(-1, 28, 28), [(0, 0), (0, 0), (by, 0)])[..., :28].reshape(-1, 784)


@every_seed
def test_pixels_do_well_except_on_shirts(seed):
    X, y, Q, truth = split(seed)
    right = KNNClassifier(5).fit(X, y).predict(Q) == truth
    by_class = {name: right[truth == name].mean() for name in set(truth)}
    assert 0.76 < right.mean() < 0.84 and min(by_class, key=by_class.get) == "shirt"


@every_seed
def test_a_shift_ruins_pixels_and_projections_and_copies_mend_it(seed):
    X, y, Q, truth = split(seed)
    moved, plain = shifted(Q, 3), accuracy(X, y, Q, truth)
    assert 0.38 < accuracy(X, y, moved, truth) < 0.52
    for scaler in (PCA(30), Whiten()):
        assert accuracy(X, y, moved, truth, scaler) < 0.52
    assert accuracy(X[:600], y[:600], moved, truth, NCA(10)) < 0.52
    assert accuracy(shifted(X, 3), y, moved, truth) > plain - 0.02  # so the lost edge is not why
    copies = np.vstack([shifted(X, by) for by in range(4)])
    assert accuracy(copies, np.tile(y, 4), moved, truth) > plain - 0.03


@every_seed
def test_real_images_have_near_neighbors_and_few_directions(seed):
    real = split(seed)[0][:1000]
    shuffled = np.random.default_rng(seed).permuted(real, axis=0)
    ratios = [
        nearest(images)[0].mean() / np.linalg.norm(images[:500] - images[500:], axis=1).mean()
        for images in (real, shuffled)
    ]
    assert 0.37 < ratios[0] < 0.45 and ratios[1] > 0.9
    assert PCA(30).fit(real).shares_.sum() > 0.8 > 0.2 > PCA(30).fit(shuffled).shares_.sum()


@every_seed
def test_what_the_first_two_directions_ask(seed):
    X, y, _, _ = split(seed)
    Z = PCA(2).fit_transform(X)
    first, second = (sorted(set(y), key=lambda name: z[y == name].mean()) for z in Z.T)
    assert {"sandal", "sneaker"} in (set(first[:2]), set(first[-2:]))
    assert "coat" in (first[0], first[-1]) and "trouser" in (second[0], second[-1])
    assert "bag" in second[:2] + second[-2:]


@every_seed
def test_pca_matches_the_pixels_and_beats_as_many_random_directions(seed):
    X, y, Q, truth = split(seed)
    plain = accuracy(X, y, Q, truth)
    by_count = {count: accuracy(X, y, Q, truth, PCA(count)) for count in [2, 10, 30, 100, 300]}
    assert by_count[30] > plain - 0.025 and max(by_count.values()) < plain + 0.02
    blind = np.random.default_rng(seed).normal(size=(784, 30))
    assert accuracy(X @ blind, y, Q @ blind, truth) < by_count[30] - 0.02


def test_whitening_ruins_the_images_unless_it_keeps_few_directions():
    gains, over_pixels = [], []
    for X, y, Q, truth in map(split, SEEDS):
        assert accuracy(X, y, Q, truth, Whiten()) < 0.45
        for count in (20, 30):
            few = Scaled(Scaled(KNNClassifier(5)), PCA(count)).fit(X, y).score(Q, truth)
            gains.append(few - accuracy(X, y, Q, truth, PCA(count)))
            over_pixels.append(few - accuracy(X, y, Q, truth))
    assert abs(np.mean(gains)) < 0.015 and abs(np.mean(over_pixels)) < 0.015


@pytest.mark.parametrize("seed", range(10, 20))
def test_whitening_mends_the_fish_and_pca_spoils_them(seed):
    rng = np.random.default_rng(seed)
    plump, size = np.arange(60) < 30, rng.normal(30, 6, 60)
    fish = np.column_stack([size, 0.8 * size + 2 * plump - 1]) + rng.normal(0, 0.3, (60, 2))
    one, standard, white = (
        validation.cross_error(Scaled(KNNClassifier(5), scaler), fish, plump)
        for scaler in (PCA(1), "std", Whiten())
    )
    assert white < 0.06 and white < standard < one


def test_two_numbers_from_nca_are_about_as_good_as_the_pixels_of_tops():
    results = []
    for X, y, Q, truth in map(split, SEEDS):
        train, test = (np.isin(labels, ["coat", "pullover", "shirt"]) for labels in (y, truth))
        tops = X[train], y[train], Q[test], truth[test]
        results.append([accuracy(*tops, scaler) for scaler in (None, PCA(2), NCA(2))])
        darkness = X[train].mean(axis=1)
        assert abs(np.corrcoef(PCA(1).fit_transform(X[train])[:, 0], darkness)[0, 1]) > 0.95
    pixels, pca, nca = np.transpose(results)
    assert (nca > pca + 0.15).all() and abs(np.mean(nca - pixels)) < 0.04


@every_seed
def test_nca_fits_coins_and_only_honest_folds_show_it(seed):
    X, _, Q, _ = split(seed)
    X, (coins, new_coins) = X[:100], np.split(np.random.default_rng(seed).random(1100) < 0.5, [100])
    model = Scaled(KNNClassifier(5), NCA(2)).fit(X, coins)
    assert model.score(X, coins) > 0.9 and abs(model.score(Q, new_coins) - 0.5) < 0.06
    assert validation.cross_error(KNNClassifier(5), model.prepare(X), coins) < 0.15
    assert validation.cross_error(model, X, coins) > 0.35


@every_seed
@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
def test_nothing_clearly_beats_standardizing_on_small_tables(name, seed):
    data = datasets.load(name)
    standard, pca, white, nca = (
        validation.cross_error(Scaled(KNNClassifier(5), scaler), data.X, data.y, 10, seed)
        for scaler in ("std", PCA(2), Whiten(), NCA(2))
    )
    assert abs(nca - standard) < 0.03 and min(white, pca) > standard
    if name == "wine":
        mended = Scaled(Scaled(KNNClassifier(5), PCA(2)), "std")
        assert validation.cross_error(mended, data.X, data.y, 10, seed) < 0.07 < 0.25 < pca
