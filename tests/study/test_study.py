import itertools
from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_course import datasets, plots, study
from knn_course._support.bundled_files import bundled
from knn_course.cli import main

IRIS, CARS = (str(bundled("datasets") / f"{name}.csv") for name in ("iris", "auto_mpg"))


def table(X, y):
    return datasets.Dataset(np.array(X), np.array(y), list("abcd")[: len(X[0])], "y", "")


def test_a_study_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3)) * [1, 100, 0.01]
    y = X[:, 0] + rng.normal(size=200)
    found = study.explore(table(X, y))
    train = np.setdiff1d(np.arange(200), found.tested)
    peer = make_pipeline(StandardScaler(), KNeighborsRegressor(found.curve.best_k))
    assert found.predicted == pytest.approx(peer.fit(X[train], y[train]).predict(X[found.tested]))
    assert found.baseline == pytest.approx(y[train].mean())
    assert found.error(found.truth + 3) == pytest.approx(3)
    assert found.model.model.k == found.curve.best_k


@pytest.mark.parametrize("name", ["mcycle", "auto_mpg"])
def test_the_test_rows_change_neither_k_nor_the_scales(name):
    data = datasets.load(name)
    before = study.explore(data)
    X, y = data.X.copy(), data.y.copy()
    X[before.tested[0], 0], y[before.tested] = 1e6, 0
    after = study.explore(replace(data, X=X, y=y))
    assert after.curve.validation.tolist() == before.curve.validation.tolist()
    assert after.predicted[1:].tolist() == before.predicted[1:].tolist()


def test_in_a_small_table_no_row_sees_its_own_target():
    data = datasets.sine(m=12)
    before = study.explore(data)
    assert sorted(before.tested) == list(range(12))
    for i, row in enumerate(before.tested):
        after = study.explore(replace(data, y=np.where(np.arange(12) == row, 99, data.y)))
        assert (after.predicted[i], after.baseline[i]) == (before.predicted[i], before.baseline[i])


@pytest.mark.parametrize("name", ["weather", "effect", "penguins", "promoters"])
def test_words_gaps_strings_and_tiny_tables(name):
    data = datasets.load(name)
    found = study.explore(data)
    assert found.truth.tolist() == data.y[found.tested].tolist()
    assert len(data.y) < 20 or found.error(found.predicted) < found.error(found.baseline)


@pytest.mark.parametrize(
    ("y", "task"),
    [
        (["a", "b"], "classification"),
        ([0.0, 1.0, 2.0] * 2, "classification"),
        ([0.5, 1.5] * 9, "regression"),
        ([3, 8, 9, 12], "regression"),
        (list(range(11)) * 9, "regression"),
    ],
)
def test_the_task_follows_the_target(y, task):
    assert study.choose_task(np.array(y))[0] == task


def test_cautions_on_rare_classes_and_copies(iris):
    assert "Caution" not in repr(study.explore(iris))
    y = np.array(["odd", *iris.y[1:]] * 2)
    report = repr(study.explore(replace(iris, X=np.tile(iris.X, (2, 1)), y=y)))
    assert "too small to judge: odd" in report
    assert "exact copies" in report


def test_a_long_table_is_sampled_and_reports_progress():
    data, steps = datasets.moons(m=1000), []
    found = study.explore(data, rows=200, progress=steps.append)
    assert len(found.tested) == 50 and found.tested.max() > 200
    assert found.truth.tolist() == data.y[found.tested].tolist()
    assert "200 of the 1,000 rows" in repr(found)
    assert "Choosing k: fold 10 of 10" in steps


@pytest.mark.parametrize(
    ("y", "task", "message"),
    [
        (["a"] * 5, None, "always a"),
        (list("abab"), "regression", "task='classification'"),
        ([0.5, 1.5] * 2, "classification", "nominal="),
        (list(range(30)), "classification", "too many.*task='regression'"),
        ([1, 2, 3], None, "needs 4 rows"),
    ],
)
def test_a_target_that_does_not_suit(y, task, message):
    with pytest.raises(ValueError, match=message):
        study.explore(table([[i] for i in range(len(y))], y), task)


def test_shuffling_keeps_each_row_with_its_target():
    plan = study.make_plan(table([[i] for i in range(50)], range(50)), rows=20)
    assert plan.X[:, 0].tolist() == plan.y.tolist() == plan.rows.tolist() != sorted(plan.y)
    assert len(set(plan.y)) == 20


def test_numbers_are_compared_by_two_kinds_of_miss():
    scores = study.compare("regression", np.array([1, -1, 5]), {"zero": 0})
    assert scores.rows == [["zero", 3, 1]]


def test_the_worst_misses_are_rows_of_the_table():
    cars = datasets.load("auto_mpg")
    found = study.explore(cars)
    rows = study.worst_misses(found, cars, count=3).rows
    largest = np.sort(np.abs(found.truth - found.predicted))[::-1][:3]
    assert [abs(true - predicted) for *_, true, predicted in rows] == largest.tolist()
    for row, *cells, true, _ in rows:
        assert (cells, true) == (cars.X[row].tolist(), cars.y[row])


def test_only_wrong_classes_are_listed_as_misses(iris):
    found = study.explore(iris)
    perfect = replace(found, predicted=found.truth)
    assert "No held-out row was missed" in repr(study.worst_misses(perfect, iris))
    one_wrong = replace(found, predicted=np.array([*found.truth[:-1], "rose"]))
    assert [row[0] for row in study.worst_misses(one_wrong, iris).rows] == [found.tested[-1]]


def test_residuals_are_true_minus_predicted():
    ax = plots.residuals([3, 5], [1, 6], name="mpg")
    assert ax.collections[0].get_offsets().tolist() == [[1, 2], [6, -1]]
    assert ax.get_xlabel() == "predicted mpg"


def test_the_command_never_overwrites(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "iris_confusion.png").write_text("mine")
    assert main(["explore", IRIS]) == 0
    assert (tmp_path / "iris_confusion.png").read_text() == "mine"
    for name in ("iris_confusion_2.png", "iris_error_curve_2.png"):
        assert (tmp_path / name).read_bytes().startswith(b"\x89PNG")
    out = capsys.readouterr().out
    assert "150 examples, 4 features" in out and "constant baseline" in out


def test_the_command_takes_flags_and_shows_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)  # each step takes a second
    flags = ["--target", "0", "--drop", "mpg", "origin", "--task", "regression"]
    assert main(["explore", CARS, *flags, "--out", str(tmp_path / "new")]) == 0
    assert (tmp_path / "new" / "auto_mpg_residuals.png").exists()
    out, err = capsys.readouterr()
    assert "5 features" in out and "The target is 'cylinders'" in out
    assert "fold 1 of 10" in err


def test_the_command_s_errors_name_flags(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("top speed,y\n1,a\n2,b\n-,a\n4,b\n")
    for arguments, message in [
        ([str(tmp_path / "t.csv")], "--nominal 'top speed'"),
        ([IRIS, "--missing-in", "species"], "takes a column and a marker"),
        ([IRIS, "--task", "regression"], "Use --task classification"),
        ([IRIS, "--rows", "1"], "--rows must be"),
        ([IRIS, "--out", IRIS], "with --out"),
        ([str(tmp_path / "absent.csv")], "There is no file"),
    ]:
        assert main(["explore", *arguments]) == 1
        assert message in capsys.readouterr().err


def test_the_command_takes_markers_by_column(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("sugar,kids,ill\n0,0,0\n5.5,2,1\n0,-,0\n6.1,0,1\n7.5,1,0\n")
    flags = ["--missing-in", "sugar", "0", "--missing=-", "--out", str(tmp_path)]
    assert main(["explore", str(tmp_path / "t.csv"), *flags]) == 0
    out = capsys.readouterr().out
    assert "2 in sugar, 1 in kids" in out and "5 examples" in out


def test_a_path_is_told_how_to_become_a_table():
    with pytest.raises(TypeError, match=r"study.explore\(datasets.read_table"):
        study.explore("cars.csv")
