"""All that a study settles before it fits a model, with a sentence on each decision."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import voting
from .._support import checks
from .._support.types import Array, Ints, Seed
from ..datasets import Dataset
from ..datasets.reading.errors import Option, TableError
from ..validation import Split
from . import dependence, notes
from .splitting import FOLDS, QUARTERS, AtRandom, ByGroup, ByTime, Splitting
from .task import check_measure, check_task, choose_measure, choose_model, choose_task

FEWEST_ROWS, SMALL, MAX_ROWS = 4, 100, 20_000


@dataclass(frozen=True, repr=False, eq=False)
class Plan:
    """The examples `X` and `y` in random order, which are the table's `rows`, and what to do."""

    X: Array
    y: Array
    rows: Ints
    feature_names: list[str]
    task: str
    measure: str
    model: Any
    splitting: Splitting
    notes: list[str]

    def test_splits(self) -> list[Split]:
        """One split with a quarter of the rows to test on; or several, if that is too few.

        What must not be few is the rows, or the groups; and under the balanced error, those
        outside the commonest class. Time allows only one test, on the latest rows.
        """
        everyone = np.arange(len(self.y))
        telling = everyone
        if self.measure == "balanced_error":
            telling = np.flatnonzero(self.y != voting.mode(self.y))
        evidence = len(np.unique(self.splitting.units(telling)))
        if evidence >= SMALL or isinstance(self.splitting, ByTime):
            return [self.splitting.hold_out()]
        return self.splitting.folds(everyone, FOLDS if len(self.y) < SMALL else QUARTERS)

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def make_plan(
    data: Dataset,
    task: str | None = None,
    rows: int = MAX_ROWS,
    seed: Seed = 0,
    *,
    group: str | bool | None = None,
    time: str | bool | None = None,
    measure: str | None = None,
) -> Plan:
    """The plan that `explore` follows. The arguments are the same."""
    chosen = _sample(data, rows, seed)
    examples = data.take(chosen)
    task, why_task = choose_task(checks.targets(examples.y)) if task is None else (task, "as asked")
    sentences = [f"The task is {task}, {why_task}.", *notes.sample(len(chosen), len(data.X))]

    name = _column_to_split_by(examples, task, group, time)
    if name is not None:
        known = np.flatnonzero(dependence.are_known(examples.column(name)))
        sentences += notes.unknown(len(chosen) - len(known), name)
        chosen, examples = chosen[known], dependence.without(examples.take(known), name)

    y = checks.targets(examples.y)
    check_task(task, y, examples)
    measure, why_measure = choose_measure(y, task) if measure is None else (measure, "as asked")
    check_measure(measure, task)
    model = choose_model(examples.X, task, measure)
    sentences += [*notes.measure(measure, why_measure), notes.distance(model)]

    classes = y if task == "classification" else None
    splitting: Splitting
    if time:
        times = dependence.time_ranks(examples.column(name) if name else chosen, name or "row")
        splitting = ByTime(times)
        sentences += notes.by_time(name)
    elif name is not None:
        groups = dependence.group_numbers(examples.column(name), name)
        splitting = ByGroup(groups, classes, seed)
        sentences += notes.by_group(name, groups.max() + 1, was_asked=group is not None)
    else:
        splitting = AtRandom(len(y), classes, seed)
        sentences += notes.at_random(dependence.date_columns(examples))
    return Plan(
        examples.X, y, chosen, examples.feature_names, task, measure, model, splitting, sentences
    )


def _sample(data: Dataset, rows: int, seed: Seed) -> Ints:
    """The rows to study, in random order: all of them, or a random choice.

    Of equally near examples the earlier one is taken, so in a sorted file ties favor one class.
    """
    if not isinstance(data, Dataset):
        raise TypeError(
            f"A study needs a Dataset, not a {type(data).__name__}. For a file, write "
            'study.explore(datasets.read_table("cars.csv", target="mpg")).'
        )
    m = len(data.X)
    if data.y is None:
        raise TableError("A study needs a target, and this table has none.")
    if m < FEWEST_ROWS:
        raise TableError(f"A study needs {FEWEST_ROWS} rows with a target, but there are {m}.")
    rows = checks.whole_number(rows, "The number of rows to study", least=FEWEST_ROWS)
    return np.random.default_rng(seed).permutation(m)[:rows]


def _column_to_split_by(
    examples: Dataset, task: str, group: str | bool | None, time: str | bool | None
) -> str | None:
    """The name of the column of groups or of times, if there is one."""
    for given in (group, time):
        if not isinstance(given, str | bool | None):
            raise TableError(f"To split the rows by a column, give its name; got {given!r:.40}.")
    if time and group:
        advice = "A study tests on new groups or on later times, but not on both. Use either "
        raise TableError(advice, Option("group", group), " or ", Option("time", time), ".")

    if isinstance(time, str) and time:
        return dependence.column_named(examples, time)
    if group:
        return dependence.column_named(examples, group)
    if time or group is False:
        return None
    class_count = len(np.unique(checks.targets(examples.y))) if task == "classification" else 0
    return dependence.repeated_id(examples, class_count)
