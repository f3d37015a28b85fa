"""What runs: the textbook code for small work and for a student's own, and `fast/` for the rest."""

import gc
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import knn_course
from knn_course import KDTree, KNNClassifier, KNNRegressor, OneNN, editing, nearest, voting
from knn_course._support import workload
from knn_course.density import DensityClassifier, Histogram, KernelDensity, KNNDensity
from knn_course.distances import Minkowski
from knn_course.fast import threads
from knn_course.local_regression import LocalRegression

PACKAGE = Path(knn_course.__file__).parent
X, Q = np.random.default_rng(0).random((2, 400, 2))


def entered(call):
    """The package's files that a call enters."""
    names = set()
    sys.setprofile(lambda frame, *_: names.add(frame.f_code.co_filename))
    try:
        call()
    finally:
        sys.setprofile(None)
    files = map(Path, names)
    return {f.relative_to(PACKAGE).as_posix() for f in files if f.is_relative_to(PACKAGE)}


def peak_memory(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def goes_fast(call):
    return any(file.startswith("fast/") for file in entered(call))


@pytest.mark.parametrize("queries", [1, 150])
@pytest.mark.parametrize(
    ("make", "topics"),
    [
        (lambda X, y: KNNClassifier().fit(X, y).predict, "knn lazy neighbors weighting voting"),
        (lambda X, y: OneNN().fit(X, y).predict, "one_nn lazy neighbors"),
        (lambda X, y: KDTree(X).query, "kdtree neighbors"),
    ],
)
def test_iris_runs_the_textbook_code_alone(iris, make, topics, queries):
    method = make(iris.X, iris.y)
    files = entered(lambda: method(iris.X[:queries]))
    expected = {f"{name}.py" for name in [*topics.split(), "distances"]}
    assert {file for file in files if not file.startswith("_support/")} == expected


@pytest.mark.parametrize(
    ("search", "n", "file"),
    [("brute", 2, "tiles"), ("kdtree", 2, "batch_tree"), ("sorted", 1, "sorted_line")],
)
def test_large_work_reaches_the_search_that_was_named(search, n, file):
    assert f"fast/{file}.py" in entered(lambda: nearest(X[:, :n], Q[:, :n], search=search))


@pytest.mark.parametrize("Model", [KernelDensity, LocalRegression])
def test_a_shortcut_is_for_the_exact_class_alone(Model):
    subclass = type("Mine", (Model,), {})
    ours, theirs = (kind().fit(X, X[:, 0]) for kind in (Model, subclass))
    name = "predict" if Model is LocalRegression else "score_samples"
    shortcuts = {"fast/bell_sums.py", "fast/normal_equations.py"}
    assert entered(lambda: getattr(ours, name)(Q)) & shortcuts
    assert not entered(lambda: getattr(theirs, name)(Q)) & shortcuts
    assert getattr(ours, name)(Q) == pytest.approx(getattr(theirs, name)(Q), abs=1e-9)


def test_a_students_metric_never_goes_fast():
    class Mine(Minkowski):
        pass

    assert goes_fast(lambda: nearest(X, Q, metric=Minkowski()))
    assert not goes_fast(lambda: nearest(X, Q, metric=Mine()))
    assert not goes_fast(lambda: nearest(X[:200], Q[:200], metric=lambda a, b: abs(a[0] - b[0])))


def test_a_subclass_of_the_tree_never_goes_fast():
    assert goes_fast(lambda: KDTree(X).query(Q))
    assert not goes_fast(lambda: type("Mine", (KDTree,), {})(X).query(Q))


def test_large_predictions_hold_no_earlier_batch():
    model, queries = KNNClassifier(200).fit(X, X[:, 0] > 0.5), Q.repeat(100, axis=0)
    gc.disable()  # so that only what is freed at once counts as freed
    try:
        assert peak_memory(lambda: model.predict(queries)) < 64e6
    finally:
        gc.enable()


def test_a_bad_query_is_named_by_its_place_among_all(monkeypatch):
    monkeypatch.setattr(workload, "SMALL_WORK", 100)
    monkeypatch.setattr(workload, "BATCH", 100)
    model = KNNRegressor(metric="cosine", weights=lambda d: d + 1).fit(X, X[:, 0])
    with pytest.raises(ValueError, match="Row 400 is all zeros"):
        model.predict(np.vstack([Q, [0, 0]]))


@pytest.mark.filterwarnings("ignore::knn_course.editing.LostClassWarning")
@pytest.mark.parametrize(
    "work",
    [
        editing.wilson,
        lambda X, y: voting.mode(y.reshape(-1, 1)),
        lambda X, y: KNNClassifier().fit(X, y).predict(X),
        lambda X, y: KNNClassifier().fit(X, y).predict_each_k(None, [1, 3]),
        lambda X, y: DensityClassifier(KNNDensity()).fit(X, y).predict(X),
        lambda X, y: DensityClassifier(Histogram(1e-3)).fit(X, y).predict(X),
    ],
)
def test_no_table_of_rows_by_classes_is_made(work):
    rows, classes = 20_000, 2000  # such a table would take 320 MB
    X, y = np.random.default_rng(0).random((rows, 2)), np.arange(rows) % classes
    assert peak_memory(lambda: work(X, y)) < 128e6


@pytest.mark.parametrize(
    ("cores", "asked", "expected"),
    [
        (1, None, 1),
        (2, None, 2),
        (64, None, 4),
        (2, "1", 1),
        (8, "3,2", 3),
        (2, "", 2),
        (2, "9", 2),
    ],
)
def test_threads_keep_to_what_is_allowed(cores, asked, expected, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(cores)), raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    if asked is not None:
        monkeypatch.setenv("OMP_NUM_THREADS", asked)
    assert threads.thread_count() == expected


def test_with_one_thread_allowed_none_is_started(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(threads, "ThreadPoolExecutor", None)
    assert len(KNNClassifier(25).fit(X, X[:, 0] > 0.5).predict(Q.repeat(100, axis=0))) == 40_000


@pytest.mark.skipif(sys.platform == "emscripten", reason="it has no processes")
def test_small_work_does_not_even_load_fast():
    program = """
import sys
from knn_course import KNNClassifier, datasets
iris = datasets.load("iris")
KNNClassifier().fit(iris.X, iris.y).predict(iris.X)
print("knn_course.fast" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_batches_keep_the_longest_label(monkeypatch):
    monkeypatch.setattr(workload, "BATCH", 1)
    words = workload.in_batches(lambda some: np.array(["a" * some[0]]), np.arange(1, 4), 1)
    assert words.tolist() == ["a", "aa", "aaa"]
