"""What a study found, and how it is shown."""

from dataclasses import dataclass
from typing import Any

from .._support.display import TextTable
from .._support.types import Array, Ints
from ..validation import ClassReport, ErrorCurve, class_report
from . import notes, scores


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """What `explore` found. For the rows `tested`, it holds the `truth`, what k-NN `predicted`,
    and the constant `baseline`; tested rows that share one of the `units` depend on each other.
    `model` has the chosen k, and is fitted to all the rows studied, by their `feature_names`."""

    task: str
    measure: str
    model: Any
    feature_names: list[str]
    curve: ErrorCurve
    tested: Ints
    truth: Array
    predicted: Array
    baseline: Array
    units: Ints
    notes: list[str]

    def error(self, predicted: Array, measure: str = "error") -> float:
        """The share of wrong classes, or the root mean squared error, on the test rows."""
        return scores.error(self.task, self.truth, predicted, measure)

    @property
    def by_class(self) -> ClassReport:
        """The recall and the precision of each class on the test rows, with their intervals."""
        if self.task != "classification":
            raise AttributeError("The task is regression, which has no classes.")
        return class_report(self.truth, self.predicted, self.units)

    def table(self) -> TextTable:
        """The notes, and the errors of k-NN and of the baseline."""
        predictions = {"k-NN": self.predicted, "constant baseline": self.baseline}
        table = scores.compare(self.task, self.truth, predictions, self.measure)
        table.above = "\n".join(self.notes)
        if self.error(self.predicted, self.measure) >= self.error(self.baseline, self.measure):
            table.below = "k-NN did no better than ignoring the features."
        return table

    def _tables(self) -> list[TextTable]:
        if self.task != "classification":
            return [self.table()]
        report = self.by_class
        per_class = report.table()
        per_class.below = "\n".join(notes.on_the_classes(report, self.model.classes_))
        return [self.table(), per_class]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self._tables())
