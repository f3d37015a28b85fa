import math
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats
from sklearn import neighbors
from sklearn.model_selection import GridSearchCV
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import KNNClassifier, datasets, density, validation
from knn_course.density import DensityClassifier, Histogram, KernelDensity, KNNDensity
from knn_course.weighting import Gaussian

pytestmark = pytest.mark.usefixtures("either_way")
GEYSER = datasets.load("geyser").X
WAITS = GEYSER[:, [0]]
FOUR = [[1], [2], [3], [7]]


def direct(X, Q, h):
    """The textbook log density, by SciPy."""
    logs = stats.norm.logpdf(np.asarray(Q)[:, None], np.asarray(X)[None], h).sum(axis=2)
    return special.logsumexp(logs, axis=1) - math.log(len(X))


def test_histogram_matches_numpy_in_two_dimensions():
    X = np.random.default_rng(0).normal(size=(500, 2))
    edges = 0.2 + 0.5 * np.arange(-10, 11)
    expected, _ = np.histogramdd(X, [edges, edges], density=True)
    middles = np.stack(np.meshgrid(*[edges[:-1] + 0.25] * 2, indexing="ij"), axis=-1)
    ours = Histogram(0.5, origin=0.2).fit(X).density(middles.reshape(-1, 2))
    assert ours == pytest.approx(expected.ravel())


@pytest.mark.parametrize("origin", [0, 0.1, -1000.3])
def test_decimal_values_fall_in_the_cells_that_they_do_on_paper(origin):
    X = np.arange(-300, 300)[:, None] / 10
    assert Histogram(0.1, origin).fit(X).density(X + 0.05) == pytest.approx(1 / 60)


def test_an_empty_cell_has_density_zero():
    assert Histogram(1e-9).fit(FOUR).score_samples([[5], [1e300]]).tolist() == [-np.inf] * 2


def test_kernel_density_matches_scikit_learn_and_scipy():
    theirs = neighbors.KernelDensity(bandwidth=3).fit(GEYSER).score_samples(GEYSER + 1)
    assert KernelDensity(3).fit(GEYSER).score_samples(GEYSER + 1) == pytest.approx(theirs)
    for rule in ["scott", "silverman"]:
        theirs = stats.gaussian_kde(WAITS.T, rule)(WAITS.T + 0.3)
        assert KernelDensity(rule).fit(WAITS).density(WAITS + 0.3) == pytest.approx(theirs)


def test_density_tails_equal_the_direct_log_sum_exp():
    X = np.random.default_rng(0).normal(size=(300, 2))
    Q = np.geomspace(0.1, 1e8, 400)[:, None] * [1, -0.5]
    assert KernelDensity(0.1).fit(X).score_samples(Q) == pytest.approx(direct(X, Q, 0.1), rel=1e-11)


@settings(max_examples=60)
@given(st.integers(1, 40), st.integers(1, 12), st.floats(-4, 2), st.sampled_from([0, 1e3, 1.7e9]))
def test_kernel_density_is_the_textbook_sum_in_clusters_far_apart(m, n, log_h, offset):
    rng, h = np.random.default_rng(m), 10**log_h
    X = rng.normal(size=(m, n)) + offset * rng.integers(2, size=(m, 1))
    Q = np.vstack([X + h * rng.normal(size=X.shape), rng.normal(size=(5, n))])
    ours = KernelDensity(h).fit(X).score_samples(Q)
    assert ours == pytest.approx(direct(X, Q, h), rel=1e-12, abs=1e-9)


def test_many_examples_and_queries_are_summed_in_blocks_within_little_memory():
    rng = np.random.default_rng(0)
    X, Q = rng.normal(size=(20_000, 2)), rng.normal(size=(1000, 2))
    tracemalloc.start()
    ours = KernelDensity(0.2).fit(X).score_samples(Q)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20e6  # all the pairs at once would take 160 MB
    assert ours[::111] == pytest.approx(direct(X, Q[::111], 0.2))


@pytest.mark.parametrize("unit", [1000, 1e-200, 1e200])
def test_a_change_of_unit_scales_the_bandwidth_and_the_density(unit):
    plain, scaled = KernelDensity().fit(GEYSER), KernelDensity().fit(GEYSER * unit)
    assert scaled.bandwidth_ / unit == pytest.approx(plain.bandwidth_)
    Q = np.array([[70, 3], [1e4, 0]])
    assert scaled.score_samples(Q * unit) + 2 * math.log(unit) == pytest.approx(
        plain.score_samples(Q)
    )


def test_the_rules_by_hand_with_three_features():
    X = [[0, 0, 0], [2, 4, 4]]  # the variances 2, 8 and 8 have the mean 6
    assert density.bandwidth_by_rule(X, "scott") == pytest.approx(6**0.5 * 0.5 ** (1 / 7))
    assert density.bandwidth_by_rule(X) == pytest.approx(6**0.5 * 0.4 ** (1 / 7))


def test_a_query_beyond_all_measure_gets_no_nan():
    assert KernelDensity(1e-300).fit(FOUR).score_samples([[1e300]]) < -1e299


@pytest.mark.parametrize("model", [Histogram(5), KernelDensity(2)])
def test_true_densities_integrate_to_one(model):
    assert density.integral(model.fit(WAITS), 0, 200) == pytest.approx(1)


@pytest.mark.parametrize("reach", [10, 100, 1000])
def test_the_area_under_the_knn_density_grows_like_a_logarithm(reach):
    model = KNNDensity(2).fit([[-1], [1]])  # 1 / (2 (|q| + 1))
    area = density.integral(model, -reach, reach, steps=100_000)
    assert area == pytest.approx(math.log(reach + 1), rel=1e-4)


def test_knn_density_by_hand():
    assert KNNDensity(2).fit([[0, 0], [3, 4], [9, 9]]).density([[0, 0]]) == pytest.approx(
        2 / (3 * math.pi * 25)
    )
    assert KNNDensity(2).fit([[0], [0], [1]]).density([[0]]) == np.inf


def test_knn_density_where_the_gamma_function_overflows():
    X, n = np.eye(1000)[:4] * 3, 1000
    log_volume = n / 2 * math.log(math.pi) - sum(map(math.log, range(1, 501))) + n * math.log(3)
    ours = KNNDensity(2).fit(X).score_samples(np.zeros((1, n)))
    assert ours == pytest.approx(math.log(2 / 4) - log_volume)


def test_held_out_likelihood_matches_a_grid_search():
    hs, folds = [1.0, 2.0, 4.0, 8.0], validation.k_fold(len(WAITS), 5)
    search = GridSearchCV(neighbors.KernelDensity(), {"bandwidth": hs}, cv=folds).fit(WAITS)
    curve = density.likelihood_by_bandwidth(WAITS, hs, folds=5)
    assert curve.validation == pytest.approx(search.cv_results_["mean_test_score"] * 5 / 299)
    assert curve.train == pytest.approx([direct(WAITS, WAITS, h).mean() for h in hs])
    assert curve.best_bandwidth == search.best_params_["bandwidth"]


def test_every_bandwidth_gets_the_same_folds_from_a_generator():
    curve = density.likelihood_by_bandwidth(WAITS, [2, 2], seed=np.random.default_rng(0))
    assert curve.validation[0] == curve.validation[1]


@settings(max_examples=40)
@given(st.integers(0, 999), st.integers(1, 25), st.sampled_from([0.05, 0.5, 5]))
def test_bayes_rule_gives_the_knn_and_kernel_classifiers(seed, k, h):
    rng = np.random.default_rng(seed)  # small whole numbers make ties and zero distances common
    X, y = rng.integers(4, size=(25, 2)), rng.choice(list("abc"), 25, p=[0.6, 0.3, 0.1])
    Q = np.vstack([rng.integers(-2, 10, size=(30, 2)) / 2, [[4000, 17]]])
    for window, votes in [
        (KNNDensity(k), KNNClassifier(k, ties="lowest")),
        (KernelDensity(h), KNNClassifier(None, weights=Gaussian(2 * h**2), ties="lowest")),
    ]:
        bayes, votes = DensityClassifier(window).fit(X, y), votes.fit(X, y)
        assert bayes.predict_proba(Q) == pytest.approx(votes.predict_proba(Q), abs=1e-6)
        assert bayes.predict(Q).tolist() == votes.predict(Q).tolist()


@pytest.mark.parametrize("make", [Histogram, KernelDensity])
def test_class_densities_are_those_of_each_class_alone(iris, make):
    X, y = iris.X[::-1][20:], iris.y[::-1][20:]
    model = DensityClassifier(make(0.5)).fit(X, y)
    alone = [make(0.5).fit(X[y == c]).density(X) for c in model.classes_]
    assert model.class_densities(X) == pytest.approx(np.transpose(alone))


def test_priors_by_hand():
    X, y = [[1], [2], [4], [9], [20]], list("abbab")
    model = DensityClassifier(KNNDensity(3), priors={"b": 1, "a": 3}).fit(X, y)
    assert model.class_densities([[0]])[0] == pytest.approx([1 / (2 * 8), 2 / (3 * 8)])
    assert model.predict_proba([[0]])[0] == pytest.approx([9 / 13, 4 / 13])


def test_an_empty_window_leaves_the_priors_and_a_point_window_gives_no_nan():
    model = DensityClassifier(Histogram()).fit(FOUR, list("abbb"))
    assert model.predict_proba([[50]]).tolist() == [[0.25, 0.75]]
    model = DensityClassifier(KNNDensity(1)).fit(FOUR, list("abbb"))
    assert model.class_densities([[1]]).tolist() == [[np.inf, 0]]


@pytest.mark.parametrize("model", [Histogram(), KernelDensity(), KNNDensity(2)])
def test_fit_copies_and_columns_must_match(model):
    X = np.array([[0.0, 1], [2, 3], [5, 4]])
    before = model.fit(X).score_samples([[0, 1]])
    X += 9
    assert model.score_samples([[0, 1]]) == before
    frame = pd.DataFrame(X, columns=["u", "v"])
    with pytest.raises(ValueError, match="same columns"):
        model.fit(frame).score_samples(frame[["v", "u"]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: KernelDensity(0).fit(FOUR), "bandwidth must be a finite number above 0"),
        (lambda: KernelDensity("wide").fit(FOUR), "must be one of 'silverman'"),
        (lambda: KernelDensity().fit([[0.1]] * 3), "lie at one point"),
        (lambda: KernelDensity().fit([[1], [np.nan]]), "NaN"),
        (lambda: KernelDensity().fit([]), "no rows"),
        (lambda: KernelDensity().density(FOUR), "not fitted"),
        (lambda: KernelDensity().fit(FOUR).density([[1, 2]]), "2 features"),
        (lambda: Histogram(-1).fit(FOUR), "width must be"),
        (lambda: Histogram(1e-20).fit(FOUR), "too small"),
        (lambda: Histogram(1, [0, 1]).fit(FOUR), "one number"),
        (lambda: KNNDensity(5).fit(FOUR), "more than the 4"),
        (lambda: KNNDensity(2.5).fit(FOUR), "whole number"),
        (lambda: density.likelihood_by_bandwidth(FOUR, []), "at least one"),
        (lambda: density.integral(Histogram().fit(FOUR), 2, 1), "high - low"),
        (lambda: DensityClassifier(Histogram(), {"a": 1}).fit(FOUR, list("aabb")), "each of"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


with warnings.catch_warnings(action="ignore"):  # that they do not inherit from BaseEstimator
    every_check = parametrize_with_checks(
        [Histogram(), KernelDensity(), KNNDensity(), DensityClassifier(KernelDensity())]
    )


@every_check
def test_check_estimator(estimator, check):
    check(estimator)
