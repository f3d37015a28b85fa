"""PCA, whitening and NCA: by hand, beside SciPy and scikit-learn, and on awkward tables."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from sklearn import decomposition
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import NeighborhoodComponentsAnalysis
from sklearn.pipeline import make_pipeline

from knn_course import KNNClassifier, Scaled, datasets, projections, validation
from knn_course._support.climbing import climb
from knn_course.projections import NCA, PCA, Whiten
from knn_course.scaling import StdScaler

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
FOUR = np.array([[6, 8], [-6, -8], [4, -3], [-4, 3]])
every_kind = pytest.mark.parametrize("kind", [PCA, Whiten, NCA])


def cloud(m, n, seed=0):
    """Correlated columns, away from the origin."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=(m, n)) @ (np.eye(n) + rng.normal(size=(n, n)) / n**0.5 / 3) + 5


def halves(X):
    return X[:, 0] > np.median(X[:, 0])


def test_pca_by_hand():
    pca = PCA().fit(FOUR + 7)
    assert np.allclose(pca.directions_, [[0.6, 0.8], [0.8, -0.6]])
    assert np.allclose(pca.spreads_**2, [200 / 3, 50 / 3]) and np.allclose(pca.shares_, [0.8, 0.2])
    assert np.allclose(pca.transform([[13, 15], [11, 4]]), [[10, 0], [0, 5]])
    assert np.allclose(PCA(1).fit(FOUR + 7).inverse_transform([[10]]), [[13, 15]])


@pytest.mark.parametrize(("m", "n", "count"), [(50, 6, 6), (8, 30, 7), (400, 60, 9), (60, 400, 59)])
def test_pca_is_scikit_learns(m, n, count, either_way):
    X, Q = cloud(m, n), cloud(5, n, seed=1)
    ours, theirs = PCA(count).fit(X), decomposition.PCA(count, svd_solver="full").fit(X)
    signs = np.sign(np.sum(ours.directions_ * theirs.components_, axis=1))
    assert np.allclose(ours.transform(Q), theirs.transform(Q) * signs, rtol=0, atol=1e-8)
    assert np.allclose(ours.spreads_**2, theirs.explained_variance_, rtol=1e-10)
    assert np.allclose(ours.shares_, theirs.explained_variance_ratio_, rtol=1e-10)
    back = ours.inverse_transform(ours.transform(Q))
    assert np.allclose(back, theirs.inverse_transform(theirs.transform(Q)))


@every_kind
def test_signs_do_not_depend_on_the_order_of_the_rows(kind, either_way):
    X = cloud(40, 4)
    y, order = halves(X + X[:, [1]]), np.random.default_rng(0).permutation(40)
    assert np.allclose(kind().fit(X, y).directions_, kind().fit(X[order], y[order]).directions_)


@pytest.mark.parametrize("seed", range(5))
def test_of_two_equally_large_entries_the_first_is_positive(seed, either_way):
    directions = PCA().fit(StdScaler().fit_transform(cloud(30, 2, seed))).directions_
    assert np.allclose(directions[:, 0], 0.5**0.5)


@pytest.mark.parametrize("n", [3, 40])
def test_pca_keeps_tiny_columns_beside_huge_ones(n, either_way):
    """With sizes this far apart, each direction is what is left of a column beside the larger."""
    X, sizes = cloud(200, n), np.logspace(2 * n, -2 * n, n)
    order = np.random.default_rng(0).permutation(n)
    left = np.abs(np.diag(np.linalg.qr(X - X.mean(axis=0), mode="r"))) / 199**0.5
    pca = PCA().fit((X * sizes)[:, order])
    assert np.allclose(pca.spreads_ / sizes, left, rtol=1e-6)
    assert np.allclose(pca.transform((X * sizes)[:, order]).std(axis=0, ddof=1) / sizes, left)


@pytest.mark.parametrize(("m", "copies"), [(100, 1), (30, 1), (100, 2)])
def test_a_huge_column_leaves_the_directions_of_the_others_alone(m, copies, either_way):
    X, huge = cloud(m, 40), 1e18 if copies == 1 else 1e11
    table = np.hstack([X[:, 1:], huge * X[:, [0] * copies]])
    line = np.column_stack([np.ones(m), X[:, 0]])
    left = X[:, 1:] - line @ np.linalg.lstsq(line, X[:, 1:])[0]
    expected = decomposition.PCA(20, svd_solver="full").fit_transform(left)
    assert np.allclose(abs(PCA(21).fit_transform(table)[:, 1:]), abs(expected), atol=1e-3)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_pca_where_squares_overflow_or_vanish(unit, either_way):
    pca = PCA().fit(FOUR * unit)
    assert np.allclose(pca.transform(FOUR * unit) / unit, [[10, 0], [-10, 0], [0, 5], [0, -5]])
    assert np.allclose(pca.shares_, [0.8, 0.2])


@pytest.mark.parametrize("kind", [PCA, Whiten])
def test_a_large_offset_costs_no_digits(kind, either_way):
    assert np.allclose(kind().fit(FOUR + 1e15).directions_, kind().fit(FOUR).directions_)


def test_directions_without_spread_are_zeros(either_way):
    X = cloud(30, 2)
    pca = PCA().fit(np.column_stack([np.full(30, 0.1), X, X[:, 0], X.sum(axis=1) + 273.15]))
    assert pca.directions_[:2].any(axis=1).all() and not pca.directions_[2:].any()
    assert not pca.directions_[:, 0].any() and not pca.spreads_[2:].any()
    assert pca.shares_.sum() == pytest.approx(1)


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 999))
def test_all_the_components_keep_every_distance_and_whiten_to_1(m, n, seed):
    X = np.random.default_rng(seed).integers(3, size=(m, n)) / 10
    assert np.allclose(pdist(PCA().fit_transform(X)), pdist(X))
    white, rank = Whiten().fit_transform(X), np.linalg.matrix_rank(X - X[0])
    assert np.allclose(white.T @ white, (m - 1) * np.diag(np.arange(min(m, n)) < rank))


@pytest.mark.parametrize("projection", [PCA(), PCA(1), Whiten()], ids=repr)
def test_one_row_or_equal_rows_give_zeros(projection, either_way):
    for X in ([[0.1, 2, 3]], [[0.1, 2, 3]] * 3):
        assert not projection.fit(X).transform([[9, 9, 9]]).any()


def test_whitening_is_scipys_mahalanobis_and_a_rotation_of_scikit_learns(either_way):
    X, Q = cloud(60, 5), cloud(7, 5, seed=1)
    ours = Whiten().fit(X)
    expected = cdist(Q, X, "mahalanobis", VI=np.linalg.inv(np.cov(X.T)))
    assert np.allclose(cdist(ours.transform(Q), ours.transform(X)), expected, rtol=1e-10)
    theirs = decomposition.PCA(whiten=True).fit(X).transform(Q)
    turn = np.linalg.lstsq(theirs, ours.transform(Q))[0]
    assert np.allclose(theirs @ turn, ours.transform(Q)) and np.allclose(turn @ turn.T, np.eye(5))


def test_whitening_ignores_constant_and_copied_columns(either_way):
    X = cloud(50, 3)
    padded = np.column_stack([X, np.full(50, 0.7), 1.8 * X[:, 0] + 32, X[:, 1] - X[:, 2]])
    found = Whiten().fit(padded[:40]).transform(padded)
    assert np.allclose(pdist(found), pdist(X, "mahalanobis", VI=np.linalg.inv(np.cov(X[:40].T))))


def test_whitening_keeps_a_thin_direction_that_is_real(either_way):
    X = cloud(50, 2)
    thin = np.column_stack([X[:, 0], X[:, 0] + 1e-7 * X[:, 1]])
    assert np.allclose(pdist(Whiten().fit_transform(thin)), pdist(X, "mahalanobis"), atol=1e-6)


def test_with_more_features_than_rows_whitened_rows_are_all_equally_far(either_way):
    assert np.allclose(pdist(Whiten().fit_transform(cloud(9, 50))), 4)  # the root of 2 (m - 1)


@pytest.mark.parametrize("projection", [Whiten(), NCA(2, steps=10)], ids=repr)
def test_units_do_not_matter(projection, iris):
    plain = projection.fit_transform(iris.X, iris.y)
    rescaled = projection.fit_transform(iris.X * [1e-200, 1, 1e200, 1e9], iris.y)
    assert np.allclose(rescaled, plain, atol=1e-6)


def test_chances_by_hand():
    chances = projections.chances_to_pick(np.array([[0], [0.5], [-1], [1.5]]), np.array([0]))
    assert np.allclose(chances, [[0, 0.622, 0.294, 0.084]], atol=1e-3)
    far = projections.chances_to_pick(np.array([[0.0], [1e3], [3e3]]), np.arange(3))
    assert np.allclose(far, [[0, 1, 0], [1, 0, 0], [0, 1, 0]])


@pytest.mark.parametrize("m", [30, 400])  # one batch, and several
def test_the_score_and_its_slope_are_scikit_learns(m):
    rng = np.random.default_rng(0)
    X, directions = cloud(m, 5), rng.normal(size=(3, 5))
    y = np.append(rng.integers(3, size=m - 1), 3)  # the last class has one member
    peer = NeighborhoodComponentsAnalysis()
    peer.n_iter_ = 1
    hits, slope = peer._loss_grad_lbfgs(directions.ravel(), X, y[:, None] == y)
    ours = projections.soft_accuracy(directions, X, y)
    assert ours[0] == pytest.approx(hits / m) and np.allclose(ours[1].ravel(), slope / m)


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_optimum_is_about_as_good_as_scikit_learns(name):
    data = datasets.load(name)
    rows = np.random.default_rng(0).permutation(len(data.X))[:200]
    X, y = StdScaler().fit_transform(data.X[rows]), np.unique(data.y, return_inverse=True)[1][rows]
    peer = NeighborhoodComponentsAnalysis(2, init="pca").fit(X, y)
    theirs, _ = projections.soft_accuracy(peer.components_, X, y)
    ours = NCA(2).fit(X, y)
    assert ours.soft_accuracy_ > theirs - 0.02
    assert projections.soft_accuracy(ours.directions_, X, y)[0] == pytest.approx(
        ours.soft_accuracy_
    )


def test_a_clear_optimum_gives_scikit_learns_distances_up_to_scale():
    """Two classes meet at a plane, in a slanted cloud: only one direction tells them apart."""
    X = np.random.default_rng(0).normal(size=(300, 3))
    slanted, y = X @ [[1, 0, 0], [2, 1, 0], [1, 1, 1]], X[:, 0] > 0
    ours = pdist(NCA(1).fit_transform(slanted, y))
    theirs = pdist(NeighborhoodComponentsAnalysis(1).fit_transform(slanted, y))
    assert np.corrcoef([ours, theirs, pdist(X[:, :1])]).min() > 0.99
    assert np.corrcoef(pdist(NCA(1, steps=0).fit_transform(slanted, y)), ours)[0, 1] < 0.7


def test_every_step_goes_up(iris):
    scores = [NCA(1, steps).fit(iris.X, iris.y).soft_accuracy_ for steps in range(8)]
    assert (np.diff(scores) > 0).all()


def test_the_climb_follows_a_bent_ridge_to_its_top():
    def ridge(place):
        a, b = place
        slope = [2 * (1 - a) + 40 * a * (b - a**2), -20 * (b - a**2)]
        return -((1 - a) ** 2) - 10 * (b - a**2) ** 2, np.array(slope)

    assert np.allclose(climb(ridge, np.array([-1.0, 2.0]), 60)[0], [1, 1], atol=0.01)


def test_nca_on_awkward_tables():
    X = cloud(12, 40)
    X[:5, 10:] += 3
    X[:, 3], X[:, 4], X[1] = 0.1, X[:, 5], X[0]
    nca = NCA().fit(X, [0] * 5 + [1] * 6 + [2])
    assert nca.soft_accuracy_ == pytest.approx(11 / 12, abs=1e-3)  # the lone row cannot be right
    assert not nca.directions_[:, 3].any() and nca.transform(X).shape == (12, 12)
    assert NCA().fit([[1, 2]] * 4, list("aabb")).soft_accuracy_ == pytest.approx(1 / 3)


def test_nca_never_holds_all_the_pairs():
    X = cloud(2000, 3)
    tracemalloc.start()
    NCA(2, steps=0).fit(X, halves(X))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000**2 * 8 / 5


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: PCA(3).fit(FOUR), "components=3 is too many .* at most 2"),
        (lambda: PCA(3).fit(FOUR.T), "too many for 2 sample"),
        (lambda: NCA(3).fit(FOUR, list("aabb")), "too many"),
        (lambda: PCA(0).fit(FOUR), "at least 1"),
        (lambda: PCA(0.95).fit(FOUR), "whole number"),
        (lambda: PCA().fit([[1, np.nan]]), "needs a number in every cell"),
        (lambda: PCA(1).fit(FOUR).inverse_transform(FOUR), "2 columns, but there are 1"),
        (lambda: Whiten().fit(FOUR * [1, 1e-320]), "Column 1 varies too little"),
        (lambda: NCA(steps=-1).fit(FOUR, list("aabb")), "steps must be"),
        (lambda: NCA().fit(FOUR), "requires y"),
        (lambda: NCA().fit([[1, 2]], ["a"]), "only one class"),
        (lambda: NCA().fit(FOUR, list("abcd")), "at least 2 rows"),
        (lambda: NCA().fit(FOUR, [0.5, 0.5, 1, 2]), "needs classes"),
        (lambda: NCA().fit(np.zeros((10_001, 1)), np.arange(10_001) % 2), "at most 10,000"),
    ],
)
def test_bad_input_is_named(work, message):
    with pytest.raises(ValueError, match=message):
        work()


@pytest.mark.parametrize("projection", [PCA(2), Whiten(), NCA(2, steps=5)], ids=repr)
def test_each_fold_has_its_own_directions(projection, iris):
    X, y, folds = iris.X, iris.y, validation.k_fold(150, 3)
    expected = y.copy()
    for train, test in folds:
        Z = projection.fit(X[train], y[train]).transform(X)
        expected[test] = KNNClassifier(1).fit(Z[train], y[train]).predict(Z[test])
    found = validation.cross_predict(Scaled(KNNClassifier(1), projection), X, y, folds)
    assert (found == expected).all()


def test_nca_in_cross_validation_cannot_predict_coins():
    X, coins = cloud(60, 200), np.arange(60) % 2
    assert validation.cross_error(Scaled(KNNClassifier(), NCA(2)), X, coins, 5) > 0.3
    assert validation.cross_error(KNNClassifier(), NCA(2).fit_transform(X, coins), coins, 5) < 0.1


def test_in_a_pipeline_the_columns_get_new_names(iris):
    frame = pd.DataFrame(iris.X, columns=iris.feature_names, index=range(150, 0, -1))
    steps = make_pipeline(Whiten(), PCA(3), NCA(2, steps=2)).set_output(transform="pandas")
    found = steps.fit_transform(frame, iris.y)
    assert list(found) == list(steps.get_feature_names_out()) == ["nca0", "nca1"]
    assert found.index.equals(frame.index)
    grid = {"scaler__components": [1, 3]}
    search = GridSearchCV(Scaled(KNNClassifier(), PCA()), grid).fit(iris.X, iris.y)
    assert search.best_params_ == {"scaler__components": 3}
