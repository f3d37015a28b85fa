"""The estimators inside scikit-learn."""

import pickle
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn import metrics
from sklearn.base import clone
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import KNNClassifier, KNNRegressor, OneNN, Scaled, datasets
from knn_course.costs import KNNWithCosts
from knn_course.density import DensityClassifier, Histogram, KernelDensity
from knn_course.distances import Minkowski
from knn_course.feature_selection import ReliefScaler, Selected
from knn_course.instance_based import IB2
from knn_course.local_regression import LocalRegression
from knn_course.projections import NCA, PCA, Whiten
from knn_course.rbf import RBFNetwork
from knn_course.scaling import RangeScaler, StdScaler
from knn_course.weighting import Gaussian

ESTIMATORS = [
    OneNN(task="classification"),
    OneNN(task="regression"),
    OneNN(),
    KNNClassifier(),
    KNNClassifier(ties="nearest"),
    KNNWithCosts(),
    KNNRegressor(),
    StdScaler(),
    RangeScaler(),
    PCA(),
    PCA(2),
    Whiten(),
    NCA(2, steps=5),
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


@pytest.mark.skipif(sys.platform == "emscripten", reason="it has no processes")
def test_the_package_needs_numpy_alone():
    program = (
        "import sys, knn_course; knn_course.OneNN().fit([[0]], [1]).predict([[0]]);"
        "print(*{'matplotlib', 'sklearn', 'scipy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (KNNClassifier(), {"k": 15, "metric": "cosine"}),
        (KNNRegressor(), {"search": "kdtree"}),
        (OneNN(), {"metric": "manhattan"}),
        (Scaled(KNNClassifier()), {"model__k": 15}),
        (Selected(KNNClassifier(), n_features=1), {"n_features": 2}),
        (DensityClassifier(KernelDensity()), {"density__bandwidth": 3}),
        (Histogram(), {"width": 2}),
        (LocalRegression(), {"degree": 0}),
        (RBFNetwork(centers=5), {"C": 9}),
        (IB2(), {"metric": "cosine"}),
    ],
    ids=repr,
)
def test_a_setting_that_fit_used_cannot_change_without_a_new_fit(iris, model, change):
    y, use = np.arange(150) // 50, getattr(model, "predict", None) or model.density
    model.fit(iris.X, y).set_params(**change)
    with pytest.raises(ValueError, match="was changed after fit: call fit again"):
        use(iris.X)
    model.fit(iris.X, y)
    assert len(use(iris.X)) == 150


def test_settings_that_fit_does_not_use_take_effect_at_once(iris):
    change = {"k": 100, "weights": "inverse", "ties": "nearest"}
    changed = KNNClassifier().fit(iris.X, iris.y).set_params(**change)
    fresh = KNNClassifier(**change).fit(iris.X, iris.y)
    assert np.array_equal(changed.predict_proba(iris.X), fresh.predict_proba(iris.X))


@pytest.mark.parametrize("model", [KNNClassifier(), OneNN(), Scaled(OneNN()), IB2()], ids=repr)
def test_what_fit_learns_is_not_there_before(model):
    with pytest.raises(AttributeError, match="not fitted yet: call fit first"):
        _ = model.classes_


@pytest.mark.parametrize(
    ("model", "measure"), [(KNNClassifier(9), "accuracy_score"), (KNNRegressor(9), "r2_score")]
)
def test_a_weighted_score(iris, model, measure):
    y, weights = np.arange(150) // 50, np.arange(150) % 7
    expected = getattr(metrics, measure)(
        y, model.fit(iris.X, y).predict(iris.X), sample_weight=weights
    )
    assert model.score(iris.X, y, sample_weight=weights) == pytest.approx(expected)
    assert model.score(iris.X, y) != pytest.approx(expected)


@pytest.mark.parametrize("scaler", [StdScaler(), RangeScaler(), ReliefScaler()], ids=repr)
def test_scalers_name_their_columns(iris, scaler):
    frame = pd.DataFrame(iris.X, columns=iris.feature_names, index=range(150, 0, -1))
    plain = scaler.fit_transform(iris.X, iris.y)
    assert scaler.get_feature_names_out().tolist() == ["x0", "x1", "x2", "x3"]
    pipeline = clone(make_pipeline(scaler).set_output(transform="pandas"))
    expected = pd.DataFrame(plain, frame.index, iris.feature_names)
    assert pipeline.fit_transform(frame, iris.y).equals(expected)
    assert pipeline.get_feature_names_out().tolist() == iris.feature_names
    polars = pipeline.set_output(transform="polars").transform(frame)
    assert (polars.columns, polars.rows()[7]) == (iris.feature_names, tuple(plain[7]))


def test_metadata_routing(iris):
    weights = np.arange(150.0) % 7
    with sklearn.config_context(enable_metadata_routing=True, transform_output="pandas"):
        assert make_pipeline(StdScaler(), KNNClassifier()).fit(iris.X, iris.y).score(iris.X, iris.y)
        model = KNNClassifier().set_score_request(sample_weight=True)
        pipeline = clone(make_pipeline(StdScaler(), model)).fit(iris.X, iris.y)
        routed = pipeline.score(iris.X, iris.y, sample_weight=weights)
        search = GridSearchCV(model, {"k": [1, 5]}).fit(iris.X, iris.y, sample_weight=weights)
        direct = Scaled(KNNClassifier()).fit(iris.X, iris.y).score(iris.X, iris.y, weights)
    assert routed == direct
    unweighted = GridSearchCV(KNNClassifier(), {"k": [1, 5]}).fit(iris.X, iris.y)
    assert search.best_score_ != unweighted.best_score_


@pytest.mark.filterwarnings("error")
def test_missing_cells_in_a_selector(iris):
    X = iris.X.copy()
    X[[3, 70], [0, 3]] = np.nan
    selector = SequentialFeatureSelector(KNNClassifier(metric="mixed"), n_features_to_select=1)
    assert selector.fit(X, iris.y).get_support(indices=True).tolist() == [3]
    assert Selected(KNNClassifier(metric="mixed"), n_features=1).fit(X, iris.y).columns_ in (2, 3)


def test_a_setting_that_is_nan_survives_pickling(iris):
    model = Scaled(OneNN(), make_pipeline(SimpleImputer(), StdScaler())).fit(iris.X, iris.y)
    assert pickle.loads(pickle.dumps(model)).score(iris.X, iris.y) == 1


def test_a_densitys_score_can_be_routed_and_weighted(iris):
    with sklearn.config_context(enable_metadata_routing=True):
        assert make_pipeline(StdScaler(), KernelDensity()).fit(iris.X).score(iris.X) < 0
    model = KernelDensity().fit(iris.X)
    assert model.score(iris.X[:2], sample_weight=[2, 0]) == 2 * model.score(iris.X[:1])
