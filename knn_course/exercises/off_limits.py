"""Trying a function while watching for the calls that its statement puts off limits.

`check` and the grader both come here, so they reach the same verdict. Only a call that really
happens counts, and only the outermost: what an allowed helper calls in turn is its own business.
The watch runs in the student's process, so it catches shortcuts, and not a determined cheat.
"""

import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType, FrameType, ModuleType
from typing import Any

from .definition import Case, Function
from .outcomes import Outcome, call

OURS = "knn_course."
SOLUTIONS = "knn_course.exercises.bank"
LEADS_TO_SOLUTIONS = tuple(
    f"knn_course.exercises.{module}" for module in ("bank", "catalog", "definition", "variants")
)
CALLER = "knn_course.exercises.outcomes"  # it calls the student's function, not the other way

# What does the same job in other libraries, and so is off limits along with a name of ours.
ELSEWHERE = {
    "distances": ["scipy.spatial.distance", "sklearn.metrics.pairwise"],
    "nearest": ["scipy.spatial.KDTree", "scipy.spatial.cKDTree", "sklearn.neighbors"],
    "KNNClassifier": ["sklearn.neighbors.KNeighborsClassifier"],
    "KNNRegressor": ["sklearn.neighbors.KNeighborsRegressor"],
    "scaling": ["sklearn.preprocessing"],
    "validation.cross_error": ["sklearn.model_selection.cross_val_score"],
    "validation.cross_predict": ["sklearn.model_selection.cross_val_predict"],
    "validation.roc_curve": ["sklearn.metrics.roc_auc_score", "sklearn.metrics.roc_curve"],
    "feature_selection": ["sklearn.feature_selection"],
    "editing": ["imblearn.under_sampling"],
    "documents": ["sklearn.feature_extraction.text"],
    "density": ["scipy.stats.gaussian_kde", "sklearn.neighbors.KernelDensity"],
}
# Other ways into the same code.
BEHIND = {
    "knn_course.nearest": ["knn_course.neighbors"],
    "knn_course.KDTree": ["knn_course.kdtree"],
}
# Classes without any Python code, whose calls a trace function never sees.
COMPILED = {"scipy.spatial": ["cKDTree"], "sklearn.neighbors": ["BallTree", "KDTree"]}


def in_full(names: Sequence[str]) -> list[str]:
    """The full names of some parts of this package, and of their twins in other libraries.

    >>> in_full(["scaling"])
    ['knn_course.scaling', 'sklearn.preprocessing']
    """
    twins = {twin for name in names for twin in ELSEWHERE.get(name, [])}
    widest = [twin for twin in twins if twin.rpartition(".")[0] not in twins]
    return [OURS + name for name in names] + sorted(widest)


def in_words(names: Iterable[str]) -> str:
    """Full names as a student would type them."""
    return ", ".join(
        "the course's solutions" if name == SOLUTIONS else f"`{name.removeprefix(OURS)}`"
        for name in names
    )


def try_out(
    function: Function, cases: Sequence[Case], off_limits: Sequence[str]
) -> tuple[list[Outcome], list[str]]:
    """What a function gives for each case, and which of the names off limits it called.

    >>> from knn_course.distances import euclidean
    >>> outcomes, called = try_out(euclidean, [([0, 0], [3, 4])], ["knn_course.distances"])
    >>> outcomes[0].value, called
    (5.0, ['knn_course.distances'])
    """
    watch = Watch({name.partition(".")[0] for name in [OURS, *off_limits]})
    outcomes = []
    for case in cases:
        with _compiled_classes_noted(function, watch.made), watch.watching():
            outcomes.append(call(function, case))
    called = [name for name in off_limits if any(map(watch.saw, _members(name)))]
    if any(module.startswith(LEADS_TO_SOLUTIONS) for module in watch.modules):
        called.append(SOLUTIONS)
    return outcomes, called


class Watch:
    """The outermost calls into some libraries: their modules, their code, and their `self`."""

    def __init__(self, libraries: set[str]) -> None:
        self.libraries = libraries
        self.modules: set[str] = set()
        self.codes: set[CodeType] = set()
        self.objects: list[Any] = []
        self._inside = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Watch the calls in a `with` block, and then give a debugger its place back."""
        debugger = sys.gettrace()
        sys.settrace(self._called)
        try:
            yield
        finally:
            sys.settrace(debugger)
            self._inside = False

    def saw(self, target: Any) -> bool:
        """Was this function called, or a method of this class or object?"""
        if inspect.isclass(target):
            return any(target in type(owner).__mro__ for owner in self.objects)
        if inspect.isfunction(target):
            return getattr(inspect.unwrap(target), "__code__", None) in self.codes
        return any(owner is target for owner in self.objects)

    def made(self, instance: Any) -> None:
        """Note an instance of a compiled class, unless a library made it for its own ends."""
        if not self._inside:
            self.objects.append(instance)

    def _called(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._inside:
            return None
        module = str(frame.f_globals.get("__name__"))
        if module.partition(".")[0] not in self.libraries or module in (CALLER, __name__):
            return None
        self._note(module, frame)
        self._inside = True
        frame.f_trace_lines = False
        return self._returned

    def _note(self, module: str, frame: FrameType) -> None:
        names = frame.f_locals
        self.modules.add(module)
        self.codes.add(frame.f_code)
        for name in frame.f_code.co_freevars:  # a decorator holds the function that it wraps
            if inspect.isfunction(wrapped := names.get(name)):
                self.codes.add(wrapped.__code__)
        if "self" in names and not any(names["self"] is seen for seen in self.objects[-1:]):
            self.objects.append(names["self"])

    def _returned(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return":
            self._inside = False
        return self._returned


def _members(name: str) -> list[Any]:
    """The functions, classes and objects that a name stands for."""
    members = []
    for path in [name, *BEHIND.get(name, [])]:
        if path not in sys.modules and path.rpartition(".")[0] not in sys.modules:
            continue  # it was never imported, so it was never called
        try:
            target = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):  # another release had it
            continue
        members += _offered(target) if isinstance(target, ModuleType) else [target]
    return members


def _offered(module: ModuleType) -> list[Any]:
    exported = getattr(module, "__all__", [])
    return [
        value
        for name, value in vars(module).items()
        if name in exported or getattr(value, "__module__", None) == module.__name__
    ]


@contextmanager
def _compiled_classes_noted(function: Function, note: Callable[[Any], None]) -> Iterator[None]:
    """For a while, put a subclass that notes its instances in place of each compiled class."""
    places = []
    for module in COMPILED.keys() & sys.modules.keys():
        home = vars(sys.modules[module])
        classes = [home[name] for name in COMPILED[module] if name in home]
        for names in (home, getattr(function, "__globals__", {})):
            found = [name for name in names if any(names[name] is kind for kind in classes)]
            places += [(names, name, names[name]) for name in found]
    for names, name, kind in places:
        names[name] = _noting(kind, note)
    try:
        yield
    finally:
        for names, name, kind in places:
            names[name] = kind


def _noting(kind: Any, note: Callable[[Any], None]) -> type:
    def __init__(self: Any, *arguments: Any, **named: Any) -> None:
        note(self)
        kind.__init__(self, *arguments, **named)

    return type(kind.__name__, (kind,), {"__init__": __init__})
