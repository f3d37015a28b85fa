import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from knn_course import KNNClassifier, OneNN
from knn_course.bayes_error import Mixture, cover_hart_bound, simulate, square_root, true_error

WORLD = Mixture([[-1], [1]], ["a", "b"], weights=[0.6, 0.4])
CUT = np.log(0.6 / 0.4) / 2  # where its two weighted densities cross


def error_of_cut(cut):
    return 0.6 * stats.norm.sf(cut, -1) + 0.4 * stats.norm.cdf(cut, 1)


def test_joint_densities_match_scipy():
    mixture = Mixture([[0, 0], [2, 1], [-1, 3]], ["b", "a", "b"], [1, 0.5, 2], [2, 5, 3])
    Q = np.random.default_rng(0).normal(size=(50, 2))
    first, second, third = (
        stats.multivariate_normal(center, sd**2).pdf(Q)
        for center, sd in [([0, 0], 1), ([2, 1], 0.5), ([-1, 3], 2)]
    )
    expected = np.column_stack([0.5 * second, 0.2 * first + 0.3 * third])
    assert mixture.joint(Q) == pytest.approx(expected)
    assert mixture.predict_proba(Q) == pytest.approx(expected / expected.sum(axis=1)[:, None])


def test_the_bayes_classifier_cuts_where_the_densities_cross_and_survives_far_queries():
    assert WORLD.predict([[CUT - 1e-6], [CUT + 1e-6], [-1e6], [1e6]]).tolist() == list("abab")
    assert WORLD.predict_proba([[1e300]]).sum() == pytest.approx(1)


@pytest.mark.parametrize(("n", "within"), [(1, 1e-6), (2, 1e-4), (7, 3e-3)])
def test_bayes_error_has_the_closed_form(n, within):
    mixture = Mixture(np.eye(n)[0] * [[-1], [1]], [0, 1], weights=[3, 2])
    assert mixture.bayes_error() == pytest.approx(error_of_cut(CUT), abs=within)


def test_bayes_error_with_a_narrow_class_inside_a_wide_one():
    r2 = 2 * np.log(9) / (1 - 1 / 9)  # the squared radius at which they cross
    exact = (np.exp(-r2 / 2) + 1 - np.exp(-r2 / 18)) / 2
    mixture = Mixture([[0, 0], [0, 0]], [0, 1], sds=[1, 3])
    assert mixture.bayes_error() == pytest.approx(exact, abs=1e-4)


def test_the_limit_of_one_nn_matches_quadrature():
    def disagreement(x):
        a, b = 0.6 * stats.norm.pdf(x, -1), 0.4 * stats.norm.pdf(x, 1)
        return 2 * a * b / (a + b)

    assert WORLD.one_nn_limit() == pytest.approx(integrate.quad(disagreement, -12, 12)[0])


@settings(max_examples=25)
@given(st.integers(0, 999), st.integers(2, 5))
def test_the_limit_lies_within_the_bounds(seed, c):
    rng = np.random.default_rng(seed)
    mixture = Mixture(rng.normal(size=(c, 1)), range(c), *rng.uniform(0.1, 2, (2, c)))
    bayes = mixture.bayes_error()
    assert bayes <= mixture.one_nn_limit() <= cover_hart_bound(bayes, c) <= 2 * bayes


@pytest.mark.parametrize("weights", [[8, 2], [8, 1, 1], [1, 1, 1], [6, 1, 1, 1, 1]])
def test_the_bound_is_reached_when_the_feature_tells_nothing(weights):
    c = len(weights)
    mixture = Mixture([[0]] * c, range(c), weights=weights)
    assert mixture.one_nn_limit() == pytest.approx(cover_hart_bound(mixture.bayes_error(), c))


def test_samples_follow_the_mixture():
    X, y = Mixture([[0], [5]], ["b", "a"], sds=[1, 3], weights=[1, 3]).sample(20_000)
    assert np.mean(y == "a") == pytest.approx(0.75, abs=0.01)
    assert stats.kstest(X[y == "a", 0], stats.norm(5, 3).cdf).pvalue > 0.001


def test_true_error_of_a_known_cut_and_of_an_unknown_class():
    cut_at_one = OneNN().fit([[0], [2]], ["a", "b"])
    assert true_error(cut_at_one, WORLD, 100_000) == pytest.approx(error_of_cut(1), abs=0.003)
    assert true_error(OneNN().fit([[0]], ["z"]), WORLD) == 1


def test_true_error_does_not_test_on_the_training_set_of_the_same_seed():
    model = KNNClassifier(1).fit(*WORLD.sample(500, seed=0))
    asked = []
    model.predict = lambda Q: asked.append(Q) or ["a"] * len(Q)
    true_error(model, WORLD, 500, seed=0)
    assert not np.isin(asked[0], model.X_).any()


def test_each_rule_for_k_goes_to_its_own_limit():
    one, root = (simulate(WORLD, [4225], k) for k in (1, square_root))
    everyone = simulate(WORLD, [401], None, queries=100)
    assert (one.ks, root.ks, everyone.ks) == (1, 65, 401)
    limits = [WORLD.one_nn_limit(), error_of_cut(CUT), 0.4]
    for run, limit in zip([one, root, everyone], limits):
        assert abs(run.mean - limit) < 4 * run.standard_error < 0.04
    assert one.standard_error == pytest.approx(stats.sem(one.errors, axis=1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Mixture([[0], [1]], [0]), "1 labels for 2 centers"),
        (lambda: Mixture([[0], [1]], [0, 1], sds=0), "sds must be"),
        (lambda: Mixture([[0], [1]], [0, 1], weights=[1, 2, 3]), "weights must be"),
        (lambda: Mixture([[np.nan]], [0]), "NaN"),
        (lambda: WORLD.predict([[0, 0]]), "2 features"),
        (lambda: WORLD.sample(0), "m must be"),
        (lambda: cover_hart_bound(0.6), "between 0 and 0.5"),
        (lambda: cover_hart_bound(np.nan), "between 0 and 0.5"),
        (lambda: cover_hart_bound(0.1, classes=1), "at least 2"),
        (lambda: simulate(WORLD, []), "at least one size"),
        (lambda: simulate(WORLD, [3], k=5), "more than the 3"),
        (lambda: simulate(WORLD, [3], repeats=1), "repeats"),
        (lambda: true_error(OneNN().fit([[0]], [1]), WORLD), "mix text and numbers"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
