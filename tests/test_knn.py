import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from knn_course import (
    KNNClassifier,
    KNNRegressor,
    OneNN,
    Scaled,
    datasets,
    nearest,
    validation,
    voting,
    weighting,
)
from knn_course._support import workload
from knn_course.weighting import Gaussian

pytestmark = pytest.mark.usefixtures("either_way")
MODELS = [OneNN, KNNClassifier, KNNRegressor]
WEIGHTS = ["uniform", "inverse", Gaussian(2), lambda d: 1.01 - d / (d[:, -1:] + 1e-9)]


def test_hand_worked_predictions():
    X, y, q = [[1], [2], [4], [8]], [10, 20, 40, 0], [[0]]
    assert KNNRegressor(3, weights="inverse").fit(X, y).predict(q) == pytest.approx(30 / 1.75)
    assert KNNRegressor(3, weights="inverse", combine="median").fit(X, y).predict(q) == 10
    assert KNNRegressor(None).fit(X, y).predict(q) == 17.5
    assert KNNRegressor(3, combine=lambda y, w: y.max(axis=1)).fit(X, y).predict(q) == 40
    model = KNNClassifier(3, weights="inverse").fit(X, list("baac"))
    assert model.predict_proba(q)[0] == pytest.approx([3 / 7, 4 / 7, 0])
    assert model.predict(q) == "b"


@pytest.mark.parametrize(("ours", "theirs"), [("uniform", "uniform"), ("inverse", "distance")])
@pytest.mark.parametrize("k", [1, 4, 30])
def test_agrees_with_scikit_learn_where_no_distances_tie(ours, theirs, k):
    rng = np.random.default_rng(k)
    (X, Q), y = rng.normal(size=(2, 300, 4)), rng.integers(4, size=300)
    a = KNNClassifier(k, weights=ours).fit(X, y)
    b = KNeighborsClassifier(k, weights=theirs).fit(X, y)
    assert (a.predict(Q) == b.predict(Q)).all()
    assert np.allclose(a.predict_proba(Q), b.predict_proba(Q))
    assert a.score(Q, y) == b.score(Q, y)
    a, b = KNNRegressor(k, weights=ours).fit(X, y), KNeighborsRegressor(k, weights=theirs).fit(X, y)
    assert np.allclose(a.predict(Q), b.predict(Q))
    assert a.score(Q, y) == pytest.approx(b.score(Q, y))


def test_a_tied_vote():
    X, y = [[1], [2], [3]], ["c", "b", "a"]
    assert KNNClassifier(3).fit(X, y).predict([[0]]) == "a"
    assert KNNClassifier(3, ties="nearest").fit(X, y).predict([[0]]) == "c"
    assert "a tie" in KNNClassifier(3).fit(X, y).explain([0]).reason


@given(st.integers(0, 999), st.sampled_from([1, 2, 4, 9, None]), st.sampled_from(WEIGHTS))
def test_labels_and_batches_change_nothing(seed, k, weights):
    rng = np.random.default_rng(seed)
    (X, Q), y = rng.integers(4, size=(2, 30, 2)), rng.integers(3, size=30)
    for ties, names in [
        ("lowest", np.array(list("xyz"))),
        ("nearest", rng.permutation(list("xyz"))),
    ]:
        model = KNNClassifier(k, weights=weights, ties=ties)
        predicted = model.fit(X, y).predict(Q)
        assert predicted[:5].tolist() == [model.predict([q]).item() for q in Q[:5]]
        assert (model.fit(X, names[y]).predict(Q) == names[predicted]).all()


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("Model", [KNNClassifier, KNNRegressor])
def test_each_k_at_once_equals_each_k_alone(Model, weights, monkeypatch):
    monkeypatch.setattr(workload, "BATCH", 500)
    rng = np.random.default_rng(0)
    (X, Q), y, ks = rng.integers(9, size=(2, 60, 2)), rng.integers(3, size=60), [7, 1, None, 2, 7]
    alone = [Model(k, weights=weights).fit(X, y).predict(Q) for k in ks]
    assert np.allclose(Model(weights=weights).fit(X, y).predict_each_k(Q, ks), alone)


def test_all_neighbors_predict_the_majority():
    data = datasets.gaussians(101)
    predicted = KNNClassifier(None).fit(data.X, data.y).predict(data.X)
    assert set(predicted) == {np.bincount(data.y).argmax()}


def test_inverse_weights_over_all_rows_predict_the_majority_in_ten_dimensions():
    X, Q = np.random.default_rng(0).random((2, 1000, 10))
    y = X[:, 0] > 0.7
    assert not KNNClassifier(None, weights="inverse").fit(X, y).predict(Q).any()
    assert KNNClassifier(5, weights="inverse").fit(X, y).score(Q, Q[:, 0] > 0.7) > 0.85


def test_gaussian_weights_are_smooth_only_without_a_cutoff():
    data, grid = datasets.sine(30), np.linspace(0, 6, 20_000)[:, None]

    def largest_jump(k):
        model = KNNRegressor(k, weights=Gaussian(1)).fit(data.X, data.y)
        return np.abs(np.diff(model.predict(grid))).max()

    assert largest_jump(None) < 0.001 < 0.1 < largest_jump(3)


@pytest.mark.parametrize(("name", "metric"), [("iris", "euclidean"), ("penguins", "mixed")])
def test_partial_fit_equals_fit(name, metric):
    data, model = datasets.load(name), KNNClassifier(5, metric)
    for batch in np.split(np.arange(len(data.y)), [1, 2, 9, 60]):
        model.partial_fit(data.X[batch], data.y[batch])
        assert len(model.kneighbors(data.X[:1], k=1)[1]) == 1
    whole = KNNClassifier(5, metric).fit(data.X, data.y)
    assert np.array_equal(model.predict_proba(data.X), whole.predict_proba(data.X))
    assert np.array_equal(model.kneighbors(), whole.kneighbors())


@pytest.mark.parametrize(("X", "y"), [([[2]], ["1"]), ([["tall"]], [1]), ([[1, 2]], [1])])
def test_a_refused_batch_loses_nothing(X, y):
    model = KNNClassifier(1, "mixed").partial_fit([[0]], [1])
    with pytest.raises(ValueError, match="mix text|numbers only|features"):
        model.partial_fit(X, y)
    assert model.predict([[5]]).tolist() == model.y_.tolist() == [1]


@pytest.mark.parametrize("Model", MODELS)
def test_fit_copies_its_input(Model):
    X, y = np.arange(20.0).reshape(10, 2), np.arange(10.0) // 5
    model, Q = Model().fit(X, y), X.copy()
    before = model.predict(Q)
    X[:], y[:] = 0, 7
    assert (model.predict(Q) == before).all()


def test_data_frames(iris):
    frame = pd.DataFrame(iris.X, columns=iris.feature_names, index=range(150, 0, -1))
    model = KNNClassifier().fit(frame, pd.Series(iris.y, dtype="category"))
    assert (model.predict(frame) == KNNClassifier().fit(iris.X, iris.y).predict(iris.X)).all()
    for query in (frame.iloc[70], frame.iloc[[70]], iris.X[70], iris.X[70].tolist()):
        assert model.explain(query).rows[0] == 70
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame.iloc[:, ::-1])


def test_explain_tells_the_same_story_as_predict(iris):
    model = KNNClassifier(7, weights="inverse").fit(iris.X[::2], iris.y[::2])
    for q in iris.X[61:140:6]:
        why = model.explain(q)
        assert why.prediction == model.predict([q])[0]
        shares = [why.votes.get(label, 0) for label in model.classes_]
        assert shares == pytest.approx(model.predict_proba([q])[0])
    why = KNNRegressor(2, weights="inverse").fit([[1], [3]], [0, 8]).explain([0])
    assert (why.weights.tolist(), why.prediction) == ([0.75, 0.25], 2)
    assert "Prediction: 2 (the weighted mean)" in repr(why)


def test_labels_stay_text_in_a_page_and_a_terminal():
    why = KNNClassifier(1).fit([[0]], ["<script>\x1b[2J"]).explain([0])
    assert "<script>" not in why._repr_html_()
    assert "&lt;script&gt;" in why._repr_html_()
    assert "\x1b" not in repr(why)


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (KNNClassifier(3), [0, 1], "k=3 is more than the 2"),
        (KNNClassifier(0), [0, 1], "got 0"),
        (KNNClassifier(2.5), [0, 1], "got 2.5"),
        (KNNClassifier(True), [0, 1], "got True"),
        (KNNClassifier(1), [1, "1"], "mixes text and numbers"),
        (KNNClassifier(1), ["a", None], r"y\[1\] is missing"),
        (KNNClassifier(1), ["a", np.nan], r"y\[1\] is missing"),
        (KNNClassifier(1), [0.5, 1], "KNNRegressor"),
        (KNNClassifier(1), [0], "2 rows but y has 1"),
        (KNNClassifier(1, ties="first"), [0, 1], "ties must be"),
        (KNNClassifier(1, search="fast"), [0, 1], "search must be"),
        (KNNRegressor(1), ["a", "b"], "KNNClassifier"),
        (KNNRegressor(1), [0, np.inf], r"y\[1\] is inf"),
        (KNNRegressor(1, combine="mode"), [0, 1], "combine must be"),
        (OneNN(task="both"), [0, 1], "task must be"),
    ],
)
def test_bad_input_stops_fit(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[0], [1]], y)


@pytest.mark.parametrize("Model", MODELS)
def test_not_fitted(Model):
    with pytest.raises(ValueError, match="not fitted"):
        Model().predict([[0]])


def test_scoring_against_labels_of_another_kind():
    with pytest.raises(ValueError, match="mix text and numbers"):
        KNNClassifier(1).fit([[0]], [1]).score([[0]], ["1"])


@pytest.mark.parametrize("weights", WEIGHTS[:3])
@pytest.mark.parametrize("ties", ["nearest", "lowest"])
@pytest.mark.parametrize(("k", "classes"), [(None, 3), (300, 150), (4, 150)])
def test_shortcuts_equal_a_plain_vote_and_mean(k, classes, ties, weights):
    rng = np.random.default_rng(0)
    (X, Q), y = rng.integers(9, size=(2, 300, 2)), rng.permutation(300) % classes
    distances, rows = nearest(X, Q, k)
    w = weighting.resolve(weights)(distances)
    model = KNNClassifier(k, weights=weights, ties=ties).fit(X, y)
    assert (model.predict(Q) == voting.mode(y[rows], w, ties)).all()
    assert np.allclose(model.predict_proba(Q)[:, 0], voting.mean(y[rows] == 0, w))
    assert np.allclose(
        KNNRegressor(k, weights=weights).fit(X, y).predict(Q), voting.mean(y[rows], w)
    )


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1.7e9, 1), (0, 1e-100), (0, 1e100)])
@pytest.mark.parametrize("width", [1e-4, 0.05, 3])
def test_kernel_regression_equals_the_plain_weighted_mean(offset, unit, width):
    rng = np.random.default_rng(0)
    (X, Q), y = offset + unit * rng.standard_cauchy((2, 200, 2)), rng.normal(size=200)
    weights, (distances, rows) = Gaussian((width * unit) ** 2), nearest(X, Q, None)
    predicted = KNNRegressor(None, weights=weights).fit(X, y).predict(Q)
    assert predicted == pytest.approx(voting.mean(y[rows], weights(distances)), abs=1e-9)


@pytest.mark.parametrize("C", [1e-6, 1e-30])
def test_a_tie_on_paper_is_a_tie_under_any_kernel(C):
    X, weights = [[0.1], [0.3]], Gaussian(C)
    model = KNNClassifier(2, weights=weights).fit(X, ["a", "b"])
    assert model.predict([[0.2]]) == model.explain([0.2]).prediction == "a"
    assert KNNRegressor(2, weights=weights).fit(X, [0, 1]).predict([[0.2]]) == 0.5


def test_labels_of_other_types():
    bins = pd.cut([1, 9], 2)
    assert KNNClassifier(1).fit([[1], [9]], bins).explain([8]).prediction == bins[1]
    assert KNNClassifier(1).fit([[1], [9]], [b"a", b"b"]).score([[1], [9]], ["a", "b"]) == 1


def test_numbered_columns_must_keep_their_order(iris):
    frame = pd.DataFrame(iris.X)
    with pytest.raises(ValueError, match="same order"):
        KNNClassifier().fit(frame, iris.y).predict(frame[[3, 2, 1, 0]])


def test_common_mix_ups_are_named():
    X, y = [[0], [1]], [0, 1]
    with pytest.raises(ValueError, match='combine="mean" or "median"'):
        KNNRegressor(1, combine=np.median).fit(X, y)
    with pytest.raises(TypeError, match="array of distances"):
        KNNRegressor(2, weights=lambda d: math.exp(-d)).fit(X, y).predict(X)
    with pytest.raises(ValueError, match="drop the scaler"):
        Scaled(KNNClassifier(1, "mixed")).fit([["a"], ["b"]], y)


def test_all_of_iris_votes_for_one_class(iris):
    assert set(KNNClassifier(150).fit(iris.X, iris.y).predict(iris.X)) == {"setosa"}
    curve = validation.error_by_k(KNNClassifier(), iris.X, iris.y, [1, 5, 25, 75, 135])
    assert curve.validation[-1] == pytest.approx(2 / 3)
    assert curve.best_k < 75


@pytest.mark.parametrize(("k", "left_out"), [(1, 0), (2, 2), (3, 1), (4, 0), (5, 0)])
def test_explain_counts_the_tied_rows_that_were_left_out(k, left_out):
    why = KNNRegressor(k).fit([[0.2], [0.1], [0.3], [0.3], [9]], [1, 2, 3, 4, 5]).explain([0.2])
    assert why.left_out == left_out
    assert (f"Left out: {left_out} more row" in repr(why)) == (left_out > 0)


class AlwaysSetosa(KNNClassifier):
    def predict(self, Q):
        return np.full(len(Q), "setosa")


class FarthestWins(KNNClassifier):
    def weigh(self, distances):
        return np.ones(distances.shape) * (np.arange(distances.shape[1]) == distances.shape[1] - 1)


@pytest.mark.parametrize("folds", [150, 10])
@pytest.mark.parametrize("wrap", [lambda model: model, Scaled])
def test_a_subclass_is_what_runs(iris, folds, wrap):
    model = wrap(AlwaysSetosa())
    assert validation.cross_error(model, iris.X, iris.y, folds) == pytest.approx(2 / 3)
    curve = validation.error_by_k(model, iris.X, iris.y, [1, 5], folds)
    assert [*curve.train, *curve.validation] == pytest.approx([2 / 3] * 4)
    assert model.fit(iris.X, iris.y).explain(iris.X[-1]).prediction == "setosa"
    assert "own rule" in model.explain(iris.X[-1]).reason
    assert set(model.predict_each_k(iris.X, [1, 5]).ravel()) == {"setosa"}


def test_a_subclass_gets_its_neighbors_in_order():
    model = FarthestWins(None).fit([[9], [0], [1]], ["far", "near", "near"])
    assert model.predict([[0]]) == "far"
    assert model.predict_each_k([[0]], [1, 3]).tolist() == [["near"], ["far"]]


def test_a_subclass_may_pass_its_settings_on(iris):
    class Loud(KNNClassifier):
        def __init__(self, volume=1, **settings):
            super().__init__(**settings)
            self.volume = volume

    assert validation.cross_error(Loud(k=135), iris.X, iris.y) == pytest.approx(2 / 3)


def test_a_blank_query_is_refused_but_can_be_scored():
    X, y = [["a", 1], ["b", 2], ["b", 3], [None, None]], list("xyyx")
    model = KNNClassifier(1, "mixed").fit(X[:3], y[:3])
    for ask in (model.predict, model.predict_proba, model.explain, model.kneighbors):
        with pytest.raises(ValueError, match="Every cell of query 0 is missing"):
            ask(X[3:])
    assert model.score(X, y) == 1
    assert len(validation.cross_predict(model, X, y, folds=2)) == 4


def test_a_zero_row_that_the_scaler_made():
    with pytest.raises(ValueError, match="without the scaler"):
        Scaled(OneNN("cosine"), "range").fit([[1, 1], [2, 3]], ["a", "b"])
