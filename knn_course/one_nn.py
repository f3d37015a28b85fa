"""The nearest neighbor (lecture: "The 1-nearest Neighbour algorithm"; chapter: section 3.1).

To learn, memorize every example. To predict, copy the target of the closest one:

    f(q) = y[i],  where i = argmin of d(q, X[i])

The target is copied and never computed with, so it may be a class or a number. For one query, the
idea takes two lines of NumPy:

>>> import numpy as np
>>> X, y, q = np.array([[0, 0], [5, 5]]), ["cold", "warm"], [4, 3]
>>> distances = np.sqrt(np.sum((X - q) ** 2, axis=1))
>>> y[np.argmin(distances)]
'warm'

`OneNN` adds a rule for ties. Distances that agree to about 12 digits count as equal, and then the
earlier row wins. So 0.2 lies midway between 0.1 and 0.3, as on paper, though not quite in floats.
"""

from ._support import checks
from ._support.types import Array, Column, Table
from .distances import MetricLike
from .lazy import LazyLearner
from .neighbors import SearchLike


class OneNN(LazyLearner):
    """Predicts the target of the nearest training example; of equally near ones, the first.

    From `LazyLearner` come `fit`, which stores the examples as `X_` and their targets as `y_`,
    and `kneighbors`, which measures from each query to each example and keeps the k nearest.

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
        _, rows = self.kneighbors(Q)  # a row for each query, with one column, since k = 1
        closest = rows[:, 0]
        return self.y_[closest]

    def predicts_classes(self, y: Column) -> bool:
        """Are the targets classes? That matters only for scoring, and `task` settles it.

        "auto" takes y for numbers if it holds a fraction such as 2.5, and for classes otherwise.
        Say "regression" for whole numbers such as prices.
        """
        looks_like_classes = not checks.has_fractions(checks.targets(y))
        answers = {"auto": looks_like_classes, "classification": True, "regression": False}
        return checks.choice(self.task, answers, "task")

    @property
    def _estimator_type(self) -> str:  # type: ignore[override]
        """The same, as scikit-learn asks it."""
        y = self.y_ if self.__sklearn_is_fitted__() else [0]
        return "classifier" if self.predicts_classes(y) else "regressor"
