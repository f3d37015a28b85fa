import sys

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

from knn_course import datasets
from knn_course._support import workload
from knn_course.exercises.homework import Homework
from knn_course.exercises.repairs import trials

matplotlib.use("Agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def iris():
    return datasets.load("iris")


@pytest.fixture(params=["as usual", "through fast"])
def either_way(request, monkeypatch):
    """Run a test twice: the second time, even the smallest work goes through the door."""
    if request.param == "through fast":
        monkeypatch.setattr(workload, "SMALL_WORK", 0)


@pytest.fixture(autouse=True)
def no_homework_is_open(monkeypatch):
    monkeypatch.setattr(Homework, "current", None)


@pytest.fixture(autouse=True)
def no_diagnosis_depends_on_the_clock(monkeypatch):
    monkeypatch.setattr(trials, "PATIENCE", float("inf"))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
