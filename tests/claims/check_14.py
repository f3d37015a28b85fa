"""The conclusions of lesson 14, on other seeds than its own, and against their rivals."""

import numpy as np
import pytest

from knn_course import KNNClassifier, datasets, density
from knn_course.density import DensityClassifier, Histogram, KernelDensity, KNNDensity
from knn_course.scaling import StdScaler
from knn_course.weighting import Gaussian

SEEDS = range(1, 11)
GEYSER = datasets.load("geyser")
WAITS, DURATIONS = GEYSER.X[:, :1], GEYSER.X[:, 1:]
BANDWIDTHS = np.geomspace(0.4, 20, 13)


def peaks(X, h):
    """Where the estimate has a peak of at least a tenth of its greatest height."""
    grid = np.linspace(X.min(), X.max(), 1301)
    p = KernelDensity(h).fit(X).density(grid[:, None])
    return grid[1:-1][(p[1:-1] > p[:-2]) & (p[1:-1] > p[2:]) & (p[1:-1] > p.max() / 10)]


def resampled(X, seed):
    return np.random.default_rng(seed).choice(X, len(X))


def likeliest(X, seed, bandwidths=BANDWIDTHS):
    return density.likelihood_by_bandwidth(X, bandwidths, seed=seed).best_bandwidth


def test_shifting_the_edges_changes_the_histogram():
    for seed in SEEDS:
        X = resampled(WAITS, seed)
        peaked, flat = (Histogram(16, edge).fit(X).density(X).max() for edge in (40, 48))
        assert peaked > 1.15 * flat


def test_waits_are_short_or_long():
    for seed in SEEDS:
        short, between, long = (
            KernelDensity(2.5).fit(resampled(WAITS, seed)).density([[52], [66], [80]])
        )
        assert between < min(short, long) / 1.3


def test_the_slider_merges_the_humps_and_shows_whole_minutes():
    assert [len(peaks(WAITS, h)) for h in (6, 7.8, 8, 10)] == [2, 2, 1, 1]
    teeth = peaks(WAITS, 0.24)
    assert len(teeth) > 30 and np.abs(teeth - teeth.round()).max() < 0.06


def test_training_rows_want_the_narrowest_and_held_out_rows_less_than_the_rule():
    for seed in SEEDS:
        curve = density.likelihood_by_bandwidth(WAITS, BANDWIDTHS, seed=seed)
        assert curve.train.argmax() == 0
        assert 2 < curve.best_bandwidth < density.bandwidth_by_rule(WAITS)
        by_rule = density.held_out_likelihood(KernelDensity(4.7), WAITS, seed=seed)
        assert curve.validation.max() - by_rule < 0.03


def test_the_rule_loses_more_as_the_humps_move_apart():
    for seed in SEEDS:
        rng, losses = np.random.default_rng(seed), []
        for gap in (0, 6, 20):
            X, new = rng.normal(size=(2, 200, 1)) + gap * rng.integers(2, size=(2, 200, 1))
            chosen = KernelDensity(likeliest(X, seed, [0.2, 0.3, 0.5, 0.8, 1.5, 4])).fit(X)
            losses.append((chosen.score(new) - KernelDensity().fit(X).score(new)) / 200)
        assert losses == sorted(losses) and losses[-1] > 0.5


def test_rounding_makes_needles_and_jitter_removes_them():
    rounded = np.round(WAITS / 5) * 5
    for seed in SEEDS:
        noise = np.random.default_rng(seed).uniform(-2.5, 2.5, rounded.shape)
        assert likeliest(rounded, seed) < 1
        assert 2 < likeliest(rounded + noise, seed) < 5


def test_the_peak_at_four_minutes_is_made_of_coded_values():
    timed = DURATIONS[~np.isin(DURATIONS[:, 0], [2, 3, 4])]
    assert np.sum(DURATIONS == 4) == 53
    for seed in SEEDS:
        h = likeliest(DURATIONS, seed, np.geomspace(0.01, 1, 21))
        assert np.abs(peaks(DURATIONS, h) - 4).min() < 0.05
        assert peaks(timed, h) == pytest.approx([1.9, 4.4], abs=0.05)


def test_a_short_wait_is_followed_by_a_long_eruption_and_a_long_one_by_either():
    assert DURATIONS[WAITS < 67].min() > 3
    assert 0.4 < np.mean(DURATIONS[np.abs(WAITS - 80) <= 5] > 3) < 0.6


def test_each_tenfold_widening_adds_the_same_area_to_the_knn_estimate():
    for seed in SEEDS:
        model = KNNDensity(50).fit(resampled(WAITS, seed))
        for near in (1e3, 1e4):
            sides = [(75 + near, 75 + 10 * near), (75 - 10 * near, 75 - near)]
            added = sum(density.integral(model, *side, steps=200) for side in sides)
            assert added == pytest.approx(50 / 299 * np.log(10), abs=0.005)


def test_bayes_rule_is_the_vote_only_with_one_window_for_all_classes(iris):
    pairs = [
        (KNNDensity(7), KNNClassifier(7)),
        (KernelDensity(0.5), KNNClassifier(None, weights=Gaussian(0.5))),
    ]
    classes = np.unique(iris.y)
    for seed in SEEDS:
        Q = np.random.default_rng(seed).uniform(iris.X.min(axis=0), iris.X.max(axis=0), (500, 4))
        for window, voter in pairs:
            by_bayes = DensityClassifier(window).fit(iris.X, iris.y).predict(Q)
            assert by_bayes.tolist() == voter.fit(iris.X, iris.y).predict(Q).tolist()
        apart = [KNNDensity(7).fit(iris.X[iris.y == c]).density(Q) for c in classes]
        assert np.any(classes[np.argmax(apart, axis=0)] != pairs[0][1].predict(Q))


def test_the_right_prior_beats_the_plain_vote():
    y, new_y = np.repeat([0, 1], 100), np.repeat([0, 1], [1000, 100])
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        X, new = (rng.normal(1.5 * labels)[:, None] for labels in (y, new_y))
        corrected = DensityClassifier(KNNDensity(15), {0: 1, 1: 0.1}).fit(X, y).predict(new)
        plain = KNNClassifier(15).fit(X, y).predict(new)
        assert np.mean(corrected != new_y) < np.mean(plain != new_y)


def test_its_own_bump_hides_how_unusual_a_wine_is():
    wines = StdScaler().fit_transform(datasets.load("wine").X)
    scores = KernelDensity(1).fit(wines).score_samples(wines)
    alone = KernelDensity(1).fit(np.delete(wines, 121, axis=0)).score_samples(wines[[121]])[0]
    assert scores.argmin() == 121
    assert np.median(scores) - scores[121] < 1 and np.median(scores) - alone > 7
