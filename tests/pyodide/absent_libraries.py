"""A pytest plugin for Pyodide, where the tests' peers are not installed.

Their imports succeed, so the same test files run here as anywhere. A test is skipped at the moment
that it first uses one of them.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest

ABSENT = ("matplotlib", "pandas", "polars", "scipy", "sklearn", "knn_course.plots")
testing = False


class Absent(ModuleType):
    """Stands for a library, and for anything taken from it."""

    __test__ = False  # where it has replaced a test, as that test's decorator

    def __getattr__(self, name):
        if name.startswith("__") or name in ("pytestmark", "_pytestfixturefunction"):
            raise AttributeError(name)
        return self()

    def __call__(self, *arguments, **named):
        if testing:
            pytest.skip(f"needs {self.__name__}")
        return Absent(self.__name__)


class Finder:
    def find_spec(self, name, path=None, target=None):
        if name.startswith(ABSENT):
            return ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, spec):
        return Absent(spec.name)

    def exec_module(self, module):
        pass


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests():
    sys.meta_path.insert(0, Finder())


def pytest_collection_finish():
    """The package changes its ways where scikit-learn is loaded, so forget the stand-ins."""
    global testing
    testing = True
    for name in [name for name in sys.modules if name.startswith(ABSENT)]:
        del sys.modules[name]


def pytest_runtest_setup(item):
    parameters = getattr(getattr(item, "callspec", None), "params", {})
    if "<module '" in repr(parameters):
        pytest.skip("a parameter comes from an absent library")
