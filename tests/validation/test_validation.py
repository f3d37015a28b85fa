import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics, model_selection, neighbors, pipeline, preprocessing

from knn_course import KNNClassifier, KNNRegressor, OneNN, Scaled, datasets
from knn_course.neighbors import Index
from knn_course.validation import (
    confusion_matrix,
    cross_error,
    cross_predict,
    error,
    error_by_k,
    hold_out,
    k_fold,
    leave_one_out,
)


@given(st.lists(st.integers(0, 3), min_size=6, max_size=60), st.integers(2, 6), st.integers(0, 99))
def test_folds_partition_the_rows_and_share_out_each_class(y, folds, seed):
    y = np.array(y)
    splits = k_fold(len(y), folds, y, seed)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(len(y)))
    assert all(sorted([*train, *test]) == list(range(len(y))) for train, test in splits)
    counts = np.array([np.bincount(y[test], minlength=4) for _, test in splits])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1
    assert all(
        np.array_equal(a.test, b.test) for a, b in zip(splits, k_fold(len(y), folds, -y, seed))
    )


def test_hold_out(iris):
    train, test = hold_out(150, 0.3, iris.y)
    assert np.unique(iris.y[test], return_counts=True)[1].tolist() == [15, 15, 15]
    assert sorted([*train, *test]) == list(range(150))
    assert not np.array_equal(test, hold_out(150, 0.3, iris.y, seed=1).test)


def test_sorted_data_is_stratified_and_shuffled_by_default(iris):
    assert error_by_k(KNNClassifier(), iris.X, iris.y, [5], folds=3).validation[0] < 0.1
    assert cross_error(OneNN(), iris.X, iris.y, folds=3) < 0.1
    x = np.arange(100.0)
    assert cross_error(KNNRegressor(1), x[:, None], x, folds=3) < 5


def test_the_scaler_is_refitted_in_each_fold():
    wine, ks = datasets.load("wine"), [1, 2, 9, 40]
    splits = k_fold(178, 5, wine.y)
    curve = error_by_k(Scaled(KNNClassifier()), wine.X, wine.y, ks, folds=5)
    for k, train_error, held_out_error in zip(ks, curve.train, curve.validation):
        peer = pipeline.make_pipeline(
            preprocessing.StandardScaler(), neighbors.KNeighborsClassifier(k)
        )
        predicted = model_selection.cross_val_predict(peer, wine.X, wine.y, cv=splits)
        assert held_out_error == np.mean(predicted != wine.y)
        assert held_out_error == cross_error(peer, wine.X, wine.y, folds=5)
        assert train_error == error(peer.fit(wine.X, wine.y), wine.X, wine.y)


@pytest.mark.parametrize("combine", ["mean", "median"])
def test_regression_curve(combine):
    data, ks = datasets.sine(80), [9, 1, 4]
    curve = error_by_k(KNNRegressor(weights="inverse", combine=combine), data.X, data.y, ks)
    models = [KNNRegressor(k, weights="inverse", combine=combine) for k in ks]
    expected = [np.mean((cross_predict(model, data.X, data.y) - data.y) ** 2) for model in models]
    assert curve.validation == pytest.approx(expected)
    assert curve.best_k == ks[np.argmin(expected)]


@pytest.mark.parametrize("metric", ["euclidean", "mixed", "hamming"])
def test_leave_one_out_equals_m_fits(iris, metric):
    X, y = iris.X[::3, :2] ** 9, iris.y[::3]
    curve = error_by_k(KNNClassifier(metric=metric), X, y, [1, 4], folds=50)
    for k, found in zip([1, 4], curve.validation):
        model = KNNClassifier(k, metric)
        each = [model.fit(X[train], y[train]).predict(X[test]) for train, test in leave_one_out(50)]
        assert found == np.mean(np.ravel(each) != y)
        assert (cross_predict(model, X, y, folds=50) == np.ravel(each)).all()


def test_one_search_per_fold(iris, monkeypatch):
    calls, search = [], Index.search
    monkeypatch.setattr(Index, "search", lambda *args: calls.append(1) or search(*args))
    error_by_k(KNNClassifier(), iris.X, iris.y, range(1, 51), folds=10)
    assert len(calls) == 10 + 1  # and one for the training error


def test_a_single_split_trains_on_its_own_rows(iris):
    train, test = split = hold_out(150, 0.5, iris.y)
    curve = error_by_k(KNNClassifier(), iris.X, iris.y, [9], folds=split)
    model = KNNClassifier(9).fit(iris.X[train], iris.y[train])
    assert curve.train[0] == error(model, iris.X[train], iris.y[train])
    assert curve.validation[0] == error(model, iris.X[test], iris.y[test])


def test_training_error_would_pick_one_neighbor():
    data = datasets.gaussians()
    curve = error_by_k(KNNClassifier(), data.X, data.y, range(1, 40, 2))
    assert curve.train[0] == 0 < curve.train[1:].min()


def test_lists_and_frames_give_the_same_curve():
    data = datasets.load("wine")
    for model in (KNNClassifier(), Scaled(KNNClassifier())):
        expected = error_by_k(model, data.X, data.y, [1, 5]).validation
        for X in (data.X.tolist(), pd.DataFrame(data.X, index=range(178, 0, -1))):
            assert (error_by_k(model, X, list(data.y), [1, 5]).validation == expected).all()


def test_confusion_matrix():
    y, predicted = np.random.default_rng(0).integers(4, size=(2, 50))
    assert np.array_equal(confusion_matrix(y, predicted), metrics.confusion_matrix(y, predicted))
    assert confusion_matrix(["a"], ["b"]).counts.tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"folds": 1}, "at least 2"),
        ({"folds": 151}, "more than the 150 rows"),
        ({"folds": type("KFold", (), {})}, r"write KFold\(...\)"),
        ({"folds": []}, "no splits"),
        ({"folds": [([0, 1], [1])]}, "also trains on"),
        ({"ks": []}, "at least one k"),
        ({"ks": 5}, "at least one k"),
        ({"ks": [140]}, "k=140 is more than the 135"),
        ({"model": KNNClassifier}, "parentheses"),
        ({"model": OneNN()}, "needs a KNNClassifier"),
    ],
)
def test_bad_input(iris, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        error_by_k(**{"model": KNNClassifier(), "X": iris.X, "y": iris.y, "ks": [1]} | arguments)


@pytest.mark.parametrize("metric", ["euclidean", "hamming", "mixed"])
def test_leave_one_out_of_one_nn_is_that_of_m_fits(metric):
    rng = np.random.default_rng(0)
    X, y = rng.integers(6, size=(40, 2)) / 10, rng.choice(["a", "b", "c"], 40)  # with duplicates
    each = [
        OneNN(metric).fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]])[0] for i in range(40)
    ]
    assert cross_predict(OneNN(metric), X, y, folds=40).tolist() == each


@pytest.mark.parametrize(
    "form", [tuple, list, np.array, lambda split: [part.tolist() for part in split]]
)
def test_one_split_in_any_form(iris, form):
    split, model = hold_out(150, 0.5, iris.y), KNNClassifier(25)
    expected = error(
        model.fit(iris.X[split.train], iris.y[split.train]), iris.X[split.test], iris.y[split.test]
    )
    assert cross_error(model, iris.X, iris.y, form(split)) == expected > 0
    masks = tuple(np.isin(np.arange(150), part) for part in split)
    assert error_by_k(model, iris.X, iris.y, [25], masks).validation == [expected]


def test_two_splits_are_not_taken_for_one(iris):
    expected = cross_error(OneNN(), iris.X, iris.y, 2)
    assert (
        cross_error(OneNN(), iris.X, iris.y, tuple(map(tuple, k_fold(150, 2, iris.y)))) == expected
    )


def test_a_splitter_of_scikit_learn(iris):
    splitter = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)
    expected = model_selection.cross_val_predict(KNNClassifier(), iris.X, iris.y, cv=splitter)
    assert (cross_predict(KNNClassifier(), iris.X, iris.y, splitter) == expected).all()
    curve = error_by_k(KNNClassifier(), iris.X, iris.y, [5], splitter)
    assert curve.validation == [np.mean(expected != iris.y)]


def test_holding_out_from_a_long_table():
    train, test = hold_out(100_000, 0.5, stratify=np.arange(100_000) % 2)
    assert (len(train), np.bincount(test % 2).tolist()) == (50_000, [25_000, 25_000])
