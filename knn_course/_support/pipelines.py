"""Plumbing for steps that change the features: transformers, and models behind such a step."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, Self

import numpy as np

from . import checks
from .estimator import Estimator, Predictor, predicts_classes
from .types import Array, Column, Floats, Table


class Transformer(Estimator):
    """Turns each column of numbers into a new one. A subclass supplies `fit` and `apply`."""

    def fit(self, X: Table, y: Column = None) -> Self:
        """Learn what to do from the training rows."""
        raise NotImplementedError

    def apply(self, X: Floats) -> Floats:
        """The new columns, for checked rows."""
        raise NotImplementedError

    def transform(self, X: Table) -> Table:
        """The new columns: an array, or the kind of DataFrame that `set_output` asked for."""
        values = self.apply(self._read(X))
        library = self._output()
        if library == "default":
            return values
        frame, names = import_module(library).DataFrame, self.get_feature_names_out().tolist()
        if library == "polars":
            return frame(values, schema=names, orient="row")
        return frame(values, columns=names, index=X.index if hasattr(X, "iloc") else None)

    def fit_transform(self, X: Table, y: Column = None) -> Table:
        """Learn from X, and transform it."""
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: Column = None) -> Array:
        """The names of the new columns, which are those of the old: x0, x1, ... if none."""
        self._require_fit()
        known = getattr(self, "feature_names_in_", None)
        if input_features is None:
            numbered = [f"x{j}" for j in range(self.n_features_in_)]
            return np.array(numbered if known is None else known, dtype=object)
        if known is not None and list(input_features) != list(known):
            raise ValueError(f"input_features is not equal to feature_names_in_, {list(known)}.")
        if len(input_features) != self.n_features_in_:
            raise ValueError(f"input_features should have length equal to {self.n_features_in_}.")
        return np.array(input_features, dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have `transform` return a "pandas" or "polars" DataFrame, or the "default" array."""
        if transform is not None:
            checks.choice(transform, dict.fromkeys(["default", "pandas", "polars"]), "transform")
            self._sklearn_output_config = {"transform": transform}  # its `clone` copies this name
        return self

    def _output(self) -> str:
        if "_sklearn_output_config" in vars(self):
            return self._sklearn_output_config["transform"]
        sklearn = sys.modules.get("sklearn")
        return sklearn.get_config()["transform_output"] if sklearn else "default"

    def _as_rows(self, Q: Table) -> Array:
        return checks.numbers(Q)


class Mixer(Transformer):
    """A transformer whose new columns mix the old: there is one for each of its `directions_`."""

    directions_: Floats

    def get_feature_names_out(self, input_features: Column = None) -> Array:
        """The names of the new columns, after the class: pca0, pca1, ..."""
        super().get_feature_names_out(input_features)  # for its checks
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{j}" for j in range(len(self.directions_))], dtype=object)

    def _as_rows(self, Q: Table) -> Array:
        return checks.numbers(Q, hint="A projection needs a number in every cell.")

    def _read_output(self, Z: Table) -> Floats:
        """Rows like those that `transform` returns, as a checked array."""
        self._require_fit()
        rows, count = checks.numbers(Z, "Z", hint=""), len(self.directions_)
        if rows.shape[1] != count:
            raise ValueError(
                f"Z has {rows.shape[1]} columns, but there are {count} directions. "
                "Pass rows that `transform` returned."
            )
        return rows


class Wrapper(Predictor):
    """A `model` behind a step that changes the features.

    A subclass fits a copy, `model_`, and supplies `prepare`. The copy's methods for queries are
    offered too, and take queries as they were before the step.
    """

    model: Any
    model_: Any

    def prepare(self, Q: Table) -> Table:
        """The queries as the model inside must see them."""
        raise NotImplementedError

    def predict(self, Q: Table) -> Array:
        """The model's predictions for the prepared queries."""
        self._require_fit()
        return self.model_.predict(self.prepare(Q))

    def explain(self, query: Any) -> Any:
        """The model's explanation for one query. Its distances are between prepared rows."""
        self._require_fit()
        return self.model_.explain(self.prepare(checks.one_example(query)))

    def __getattr__(self, name: str) -> Any:
        if name == "classes_":
            return self.model_.classes_
        if name in ("predict_proba", "predict_each_k", "kneighbors") and hasattr(self.model, name):
            return self._forwarded(name)
        return super().__getattr__(name)  # type: ignore[misc]

    def _forwarded(self, name: str) -> Callable[..., Any]:
        def method(Q: Table | None = None, *args: Any, **kwargs: Any) -> Any:
            self._require_fit()
            prepared = None if Q is None else self.prepare(Q)
            return getattr(self.model_, name)(prepared, *args, **kwargs)

        method.__name__ = name
        return method

    @property
    def _estimator_type(self) -> str:  # type: ignore[override]
        model = vars(self).get("model_", self.model)
        return "classifier" if predicts_classes(model) else "regressor"

    def predicts_classes(self, y: Array) -> bool:
        return predicts_classes(self.model, y)
