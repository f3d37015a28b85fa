"""All that a study settles before it fits a model, with a sentence on each decision."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import voting
from .._support import checks, dates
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
    y = checks.targets(examples.y)

    task, why_task = choose_task(y) if task is None else (task, "as asked")
    check_task(task, y, examples)
    measure, why_measure = choose_measure(y, task) if measure is None else (measure, "as asked")
    check_measure(measure, task)

    classes = y if task == "classification" else None
    splitting: Splitting
    for name in (group, time):
        if not isinstance(name, str | bool | None):
            raise TableError(f"To split the rows by a column, give its name; got {name!r:.40}.")
    if time and group:
        advice = "A study tests on new groups or on later times, but not on both. Use either "
        raise TableError(advice, Option("group", group), " or ", Option("time", time), ".")
    if time:
        examples, splitting, how_split = _by_time(examples, time, chosen)
    else:
        examples, splitting, how_split = _by_group(examples, group, classes, seed)

    model = choose_model(examples.X, task, measure)
    sentences = [
        f"The task is {task}, {why_task}.",
        *notes.sample(len(chosen), len(data.X)),
        *notes.measure(measure, why_measure),
        notes.distance(model),
        how_split,
    ]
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


def _by_time(examples: Dataset, time: str | bool, rows: Ints) -> tuple[Dataset, Splitting, str]:
    """The examples without their column of times, the way to split them, and a sentence on it."""
    if time is True:
        return examples, ByTime(dates.ranks(rows)), notes.by_time("their order in the table")
    name = dependence.column_named(examples, time)
    times = dependence.time_ranks(examples.column(name), name)
    sentence = notes.by_time(f"{name!r}, which is not used as a feature")
    return dependence.without(examples, name), ByTime(times), sentence


def _by_group(
    examples: Dataset, group: str | bool | None, classes: Array | None, seed: Seed
) -> tuple[Dataset, Splitting, str]:
    """The same for groups. If there are none, the rows are split at random."""
    if group is None:
        name = dependence.repeated_id(examples, 0 if classes is None else len(np.unique(classes)))
    else:
        name = None if group is False else dependence.column_named(examples, group)
    if name is None:
        return examples, AtRandom(len(examples.X), classes, seed), notes.AT_RANDOM
    groups = dependence.group_numbers(examples.column(name), name)
    sentence = notes.by_group(name, groups.max() + 1, was_asked=group is not None)
    return dependence.without(examples, name), ByGroup(groups, classes, seed), sentence
