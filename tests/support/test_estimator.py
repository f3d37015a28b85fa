"""The estimators inside scikit-learn."""

import pickle
import subprocess
import sys
import warnings

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import KNNClassifier, KNNRegressor, OneNN, Scaled, datasets
from knn_course.distances import Minkowski
from knn_course.scaling import RangeScaler, StdScaler
from knn_course.weighting import Gaussian

ESTIMATORS = [
    OneNN(task="classification"),
    OneNN(task="regression"),
    OneNN(),
    KNNClassifier(),
    KNNClassifier(ties="nearest"),
    KNNRegressor(),
    StdScaler(),
    RangeScaler(),
    Scaled(KNNClassifier()),
    Scaled(KNNRegressor()),
]


def exceptions(estimator):
    """The checks that an estimator fails on purpose. docs/reference.md lists them too."""
    if getattr(estimator, "ties", None) == "nearest":
        why = "it wants argmax(predict_proba) on a tied vote, which is ties='lowest'"
        return {"check_classifiers_train": why}
    if getattr(estimator, "task", None) == "auto":
        return {"check_classifiers_regression_target": "OneNN takes numbers as well as classes"}
    return {}


with warnings.catch_warnings(action="ignore"):  # that they do not inherit from BaseEstimator
    every_check = parametrize_with_checks(
        ESTIMATORS, expected_failed_checks=exceptions, xfail_strict=True
    )


@every_check
def test_check_estimator(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", [OneNN(), KNNClassifier(), Scaled(KNNClassifier())])
def test_cross_val_score_stratifies_sorted_data(iris, model):
    assert cross_val_score(model, iris.X, iris.y, cv=3).min() > 0.9
    assert model._estimator_type == "classifier"


def test_one_nn_is_scored_as_a_regressor_on_numbers():
    data = datasets.sine(200, noise=0.1)
    assert cross_val_score(OneNN(), data.X, data.y).min() > 0.9


def test_grid_search_over_a_pipeline_and_over_scaled():
    wine, ks = datasets.load("wine"), [1, 5, 100]
    pipeline = make_pipeline(StdScaler(), KNNClassifier())
    a = GridSearchCV(pipeline, {"knnclassifier__k": ks}).fit(wine.X, wine.y)
    b = GridSearchCV(Scaled(KNNClassifier()), {"model__k": ks}).fit(wine.X, wine.y)
    assert (a.cv_results_["mean_test_score"] == b.cv_results_["mean_test_score"]).all()
    assert len(set(a.cv_results_["mean_test_score"])) > 1
    assert a.best_score_ > 0.9


@pytest.mark.parametrize("metric", ["mixed", "hamming", Minkowski(3, [1, 2, 3, 4])])
def test_pickle(iris, metric):
    model = Scaled(KNNClassifier(metric=metric, weights=Gaussian(1))).fit(iris.X, iris.y)
    expected = model.predict_proba(iris.X)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict_proba(iris.X), expected)


def test_the_package_needs_numpy_alone():
    program = (
        "import sys, knn_course; knn_course.OneNN().fit([[0]], [1]).predict([[0]]);"
        "print(*{'matplotlib', 'sklearn', 'scipy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
