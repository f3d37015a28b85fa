import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

from knn_course import KNNClassifier, KNNRegressor, OneNN, Scaled, nearest, validation, voting
from knn_course.distances import pairwise
from knn_course.local_regression import LocalRegression

X, DAYS = [[0], [1], [2], [3]], [datetime.datetime(2020, 1, day) for day in (1, 2, 3, 4)]
MASKED = np.ma.masked_equal([1.0, 2, -999, 4], -999)


@pytest.mark.parametrize(
    "call",
    [
        lambda: KNNRegressor(2).fit(X, MASKED),
        lambda: KNNClassifier(2).fit(X, MASKED.astype(int)),
        lambda: KNNClassifier(2).fit(X, np.ma.masked_equal(list("ab?a"), "?")),
        lambda: LocalRegression().fit(X, MASKED),
        lambda: OneNN().fit(X, list(MASKED)),
        lambda: OneNN().fit(X, [1, 2, 3, 4]).score(X, MASKED),
        lambda: OneNN().fit(X, [1, 2, 3, 4]).score(X, [1, 2, 3, 4], sample_weight=MASKED),
        lambda: validation.cross_error(OneNN(), X, MASKED, folds=2),
        lambda: KNNRegressor(1).fit([[0, 0, 0, 0]], [1]).explain(MASKED),
        lambda: voting.mean(MASKED),
        lambda: voting.mode(MASKED),
    ],
)
def test_a_masked_value_is_missing(call):
    with pytest.raises(ValueError, match="is missing|is nan"):
        call()


def test_a_mask_that_hides_nothing_changes_nothing():
    assert KNNRegressor(2).fit(X, np.ma.array([1, 2, 3, 4])).predict([[0]]) == 1.5


@pytest.mark.parametrize(
    "make",
    [
        lambda: pl.DataFrame({"day": DAYS, "x": [0.5, 1, 2, 3]}, strict=False),
        lambda: pl.DataFrame({"day": [day.date() for day in DAYS], "x": [0, 1, 2, 3]}),
        lambda: pl.DataFrame({"wait": [day - DAYS[0] for day in DAYS], "x": [0, 1, 2, 3]}),
        lambda: pd.DataFrame({"day": DAYS, "x": [0.5, 1, 2, 3]}),
        lambda: [[np.datetime64(day, "ns"), 0.5] for day in DAYS],
        lambda: np.array(DAYS, "datetime64[ns]")[:, None],
    ],
)
def test_dates_are_refused_in_any_table(make):
    for model in (OneNN(), OneNN("mixed"), Scaled(OneNN())):
        with pytest.raises(ValueError, match="holds dates"):
            model.fit(make(), list("aabb"))


def test_a_polars_frame_reads_as_its_rows():
    frame = pl.DataFrame({"x": [0.0, 4.0, 8.0], "flag": [True, False, True], "word": list("aab")})
    assert (pairwise(frame, metric="mixed") == pairwise(frame.rows(), metric="mixed")).all()
    with pytest.raises(ValueError, match="Subtract an offset"):
        nearest(pl.DataFrame({"a": [2**60 + 1, 0], "b": [0.5, 1.0]}))
