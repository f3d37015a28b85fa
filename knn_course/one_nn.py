"""The nearest neighbor (lecture: "The 1-nearest Neighbour algorithm"; chapter: section 3.1).

To learn, memorize every example. To predict, copy the target of the closest one:

    f(q) = y[i],  where i = argmin of d(q, X[i])

The target is copied and never computed with, so it may be a class or a number.
"""

from ._support import checks
from ._support.types import Array, Column, Table
from .distances import MetricLike
from .lazy import LazyLearner
from .search import SearchLike


class OneNN(LazyLearner):
    """Predicts the target of the nearest training example.

    `task` matters only for scoring. "auto" takes y for numbers if it holds a fraction such
    as 2.5, and for classes otherwise; say "regression" for whole numbers such as prices.

    >>> print(OneNN().fit([[0], [10]], ["cold", "warm"]).predict([[2], [7]]))
    ['cold' 'warm']
    >>> print(OneNN().fit([[0], [10]], [1.5, 4.0]).predict([[2], [7]]))
    [1.5 4. ]
    """

    k = 1

    def __init__(
        self, metric: MetricLike = "euclidean", search: SearchLike = "auto", task: str = "auto"
    ) -> None:
        self.metric = metric
        self.search = search
        self.task = task

    def predict(self, Q: Table) -> Array:
        """The target of each query's nearest example."""
        _, rows = self.kneighbors(Q)
        return self.y_[rows[:, 0]]

    def predicts_classes(self, y: Column) -> bool:
        by_values = not checks.has_fractions(checks.targets(y))
        answers = {"auto": by_values, "classification": True, "regression": False}
        return checks.choice(self.task, answers, "task")

    @property
    def _estimator_type(self) -> str:  # type: ignore[override]
        y = self.y_ if self.__sklearn_is_fitted__() else [0]
        return "classifier" if self.predicts_classes(y) else "regressor"
