"""The error in each fold, and its standard error."""

import numpy as np
import pytest
from scipy import stats
from sklearn import model_selection, neighbors, pipeline, preprocessing

from knn_course import KNNClassifier, KNNRegressor, Scaled, datasets
from knn_course.validation import error_by_k, hold_out, k_fold

KS = [9, 1, 4]


def test_each_folds_error_rate_is_scikit_learns():
    wine = datasets.load("wine")
    splits = k_fold(178, 7, wine.y)
    curve = error_by_k(Scaled(KNNClassifier()), wine.X, wine.y, KS, folds=7)
    for column, k in enumerate(KS):
        steps = preprocessing.StandardScaler(), neighbors.KNeighborsClassifier(k)
        peer = pipeline.make_pipeline(*steps)
        scores = model_selection.cross_val_score(peer, wine.X, wine.y, cv=splits)
        assert curve.by_fold[:, column] == pytest.approx(1 - scores)
        assert curve.standard_error[column] == pytest.approx(stats.sem(scores))


@pytest.mark.parametrize(
    ("folds", "splitter"),
    [
        (model_selection.KFold(4), model_selection.KFold(4)),
        (30, model_selection.LeaveOneOut()),
    ],
)
def test_each_folds_squared_error_is_scikit_learns(folds, splitter):
    wave = datasets.sine(30)
    curve = error_by_k(KNNRegressor(), wave.X, wave.y, KS, folds)
    for column, k in enumerate(KS):
        peer = neighbors.KNeighborsRegressor(k)
        scores = model_selection.cross_val_score(
            peer, wave.X, wave.y, cv=splitter, scoring="neg_mean_squared_error"
        )
        assert curve.by_fold[:, column] == pytest.approx(-scores)
        assert curve.standard_error[column] == pytest.approx(stats.sem(scores))


def test_the_validation_error_weighs_folds_by_their_sizes():
    wave, rows = datasets.sine(30), np.arange(30)
    splits = [(rows[5:], rows[:5]), (rows[:10], rows[10:])]
    curve = error_by_k(KNNRegressor(), wave.X, wave.y, KS, splits)
    assert curve.validation == pytest.approx(np.average(curve.by_fold, axis=0, weights=[5, 20]))


def test_one_split_has_no_standard_error(iris):
    curve = error_by_k(KNNClassifier(), iris.X, iris.y, KS, hold_out(150))
    assert curve.by_fold.tolist() == [curve.validation.tolist()]
    with pytest.raises(ValueError, match="2 or more folds"):
        _ = curve.standard_error
