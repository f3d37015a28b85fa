import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from knn_course import KNNClassifier, KNNRegressor, OneNN, Scaled, datasets, plots, validation
from knn_course.distances import Minkowski, Mixed
from knn_course.feature_selection import Selected, backward, forward, path
from knn_course.feature_selection.subsets import Judge


@pytest.mark.parametrize("unit", [1e200, 1e-200])
def test_any_magnitude(iris, unit):
    expected = path(KNNClassifier(), iris.X, iris.y, n_features=3)
    assert path(KNNClassifier(), iris.X * unit, iris.y, n_features=3) == expected


def test_a_constant_column_ties_every_row(iris):
    X = np.column_stack([np.ones(150), iris.X])
    assert Judge(KNNClassifier(), X, iris.y, 5, 0).error([0]) == pytest.approx(2 / 3)


@pytest.mark.parametrize("select", [forward, backward])
def test_against_scikit_learn(select):
    data = datasets.gaussians(100, n=6, separation=1)
    folds = validation.k_fold(100, 4)  # of equal size, since scikit-learn averages the folds' rates
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier())
    selector = SequentialFeatureSelector(
        peer, n_features_to_select=3, direction=select.__name__, cv=folds
    )
    expected = selector.fit(data.X, data.y).get_support(indices=True).tolist()
    assert sorted(select(Scaled(KNNClassifier()), data.X, data.y, 3, folds)) == expected
    assert sorted(select(peer, pd.DataFrame(data.X), data.y, 3, iter(folds))) == expected


def test_only_backward_finds_a_pair_that_is_useless_apart():
    X = np.random.default_rng(0).uniform(-1, 1, (300, 8))
    y = X[:, 5] * X[:, 6] > 0
    assert backward(KNNClassifier(), X, y, 2).tolist() == [5, 6]
    assert path(KNNClassifier(), X, y, n_features=1)[0].error > 0.35


def test_ties_go_to_the_first_column_and_to_fewer_columns():
    X, y = np.repeat([[0], [1], [2], [7], [8], [9]], 3, axis=1), list("aaabbb")
    assert forward(OneNN(), X, y, folds=3).tolist() == [0]
    assert forward(OneNN(), X, y, 3, folds=3).tolist() == [0, 1, 2]
    assert [step.changed for step in path(OneNN(), X, y, "backward", folds=3)] == [None, 0, 1]


def test_all_candidates_meet_the_same_folds_without_a_seed(iris):
    judge = Judge(KNNClassifier(metric="chebyshev"), iris.X[:, [0] * 6], iris.y, 5, seed=None)
    assert len({judge.error([j]) for j in range(6)}) == 1


def test_a_metrics_settings_follow_their_columns(iris):
    weighted = path(KNNClassifier(metric=Minkowski(2, [100, 1, 4, 9])), iris.X, iris.y, "backward")
    assert weighted == path(KNNClassifier(), iris.X * [10, 1, 2, 3], iris.y, "backward")
    words = iris.X.astype(object)
    words[:, 2] = [f"w{value}" for value in words[:, 2]]
    coded = path(KNNClassifier(metric=Mixed(nominal=[2])), iris.X, iris.y, n_features=3)
    assert coded == path(KNNClassifier(metric="mixed"), words, iris.y, n_features=3)


def test_letters_of_strings_are_columns():
    X, y = ["aac", "cac", "gat", "agc", "cgt", "ggt"], [0, 0, 0, 1, 1, 1]
    model = Selected(OneNN("hamming"), folds=3).fit(X, y)
    assert (model.columns_.tolist(), model.predict(["tgc"]).tolist()) == ([1], [1])


def test_selection_flatters_itself_on_noise_unless_it_is_inside_the_folds():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 100)), np.arange(60) % 2
    assert path(KNNClassifier(), X, y, n_features=3)[-1].error < 0.27
    assert validation.cross_error(Selected(KNNClassifier(), n_features=3), X, y, folds=5) > 0.37


def test_selected_is_the_model_on_its_columns(iris):
    frame = pd.DataFrame(iris.X, columns=iris.feature_names)
    model = Selected(Scaled(KNNClassifier()), n_features=2).fit(frame, iris.y)
    X = iris.X[:, forward(Scaled(KNNClassifier()), iris.X, iris.y, 2)]
    expected = Scaled(KNNClassifier()).fit(X, iris.y).predict_proba(X)
    assert np.array_equal(model.predict_proba(frame), expected)
    with pytest.raises(ValueError, match="same columns"):
        model.predict(frame.iloc[:, ::-1])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n_features": 0}, "n_features must be"),
        ({"n_features": 5}, "only 4 feature"),
        ({"direction": "up"}, "direction must be"),
        ({"folds": 1}, "folds must be"),
        ({"X": np.full((150, 2), np.nan)}, "NaN"),
        ({"y": [0, 1]}, "must match"),
        ({"model": KNNClassifier(140)}, "k=140 is more"),
        ({"model": OneNN(Minkowski(2, [1, 2]))}, "2 weights for 4"),
        ({"model": OneNN(Mixed(nominal=[4]))}, "last column is 3"),
        ({"model": OneNN(Minkowski(2, [1, 0, 1, 1]))}, "weight 0"),
    ],
)
def test_bad_input(iris, change, message):
    with pytest.raises(ValueError, match=message):
        path(**{"model": OneNN(), "X": iris.X, "y": iris.y} | change)


with warnings.catch_warnings(action="ignore"):  # that they do not inherit from BaseEstimator
    every_check = parametrize_with_checks(
        [Selected(KNNClassifier(3), folds=2), Selected(KNNRegressor(3), folds=2)]
    )


@every_check
def test_check_estimator(estimator, check):
    check(estimator)


def test_the_figure_of_a_path(iris):
    steps = path(KNNClassifier(), iris.X, iris.y, "backward", n_features=2)
    ax = plots.selection_path(steps, features=list("abcd"), test=[0.1, 0.2, 0.3])
    assert ax.lines[0].get_xydata().tolist() == [[4 - i, s.error] for i, s in enumerate(steps)]
    assert list(ax.lines[1].get_ydata()) == [0.1, 0.2, 0.3]
    labels = [label.get_text() for label in ax.get_xticklabels()]
    assert labels[:2] == ["all (4)", f"− {'abcd'[steps[1].changed]} (3)"]
