from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from knn_course import nearest
from knn_course.distances import (
    Mixed,
    hamming,
    pairwise,
)

pytestmark = pytest.mark.usefixtures("either_way")


def test_mixed_uses_the_range():
    assert pairwise([[-2], [-1], [0]], metric="mixed")[0].tolist() == [0, 0.5, 1]


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA, "?", "NA", "N/A", "null", ""])
def test_mixed_missing_cells(gap):
    X = [[0, "a"], [10, "b"], [gap, "a"], [gap, gap]]
    expected = [[0, 2, 1, 2], [2, 0, 2, 2], [1, 2, 0, 1], [2, 2, 1, 0]]
    assert pairwise(X, metric="mixed").tolist() == expected


def test_a_wide_table_is_measured_in_large_blocks(monkeypatch):
    """Each block costs a Python step per column, so small blocks make a wide table crawl."""
    blocks, between = [], Mixed.between
    monkeypatch.setattr(Mixed, "between", lambda *given: blocks.append(1) or between(*given))
    X = np.random.default_rng(0).random((100, 1000))
    X[7, 9] = np.nan
    nearest(X, X[:30], metric="mixed")
    assert 1 <= len(blocks) <= 3


def test_mixed_query_alone_or_in_a_batch():
    X, Q = [[0, "a"], [10, "b"]], [[4, "a"], [1000, "new"], [None, "other"]]
    together = pairwise(X, Q, "mixed")
    assert together.T.tolist() == [[0.4, 1.6], [101, 100], [2, 2]]
    assert (together == np.hstack([pairwise(X, [q], "mixed") for q in Q])).all()


def test_mixed_tells_unseen_words_apart():
    mixed = Mixed().fit([[0, "a"], [10, "b"]])
    assert (mixed([0, "x"], [5, "y"]), mixed([0, "x"], [5, "x"])) == (1.5, 0.5)


def test_mixed_reads_every_container_alike():
    rows = [["sunny", 85], ["rainy", 65], ["sunny", 70]]
    for X in (rows, np.array(rows), np.array(rows, dtype=object), pd.DataFrame(rows)):
        assert pairwise(X, metric="mixed")[0].tolist() == [0, 2, 0.75]


def test_mixed_codes_and_constant_columns():
    codes = [[1], [2], [3]]
    assert pairwise(codes, metric=Mixed(nominal=[0]))[0].tolist() == [0, 1, 1]
    frame = pd.DataFrame(codes, dtype="category")
    assert pairwise(frame, metric="mixed")[0].tolist() == [0, 1, 1]
    assert pairwise([[5], [5]], [[5], [5000]], "mixed")[0].tolist() == [0, 1]


@pytest.mark.parametrize("metric", ["mixed", "hamming"])
@pytest.mark.parametrize("values", [[4, 6, 8], [4.0, 6.5, 8.0], [False, True], pd.cut([1, 9], 2)])
def test_a_category_matches_its_plain_value(metric, values):
    X = pd.DataFrame({"code": pd.Categorical(values), "w": 1.0})
    plain = [[value, 1.0] for value in values]
    for Q in (X, X.to_numpy(), plain, pd.DataFrame(plain, columns=X.columns)):
        assert (pairwise(X, Q, metric) == 1 - np.eye(len(values))).all()


@pytest.mark.parametrize("metric", ["mixed", "hamming"])
def test_a_string_array_reads_alike_in_any_batch(metric):
    X = np.array([["2"], ["04"], ["1e-05"], ["inf"], ["more"]])
    for row in range(5):
        for Q in (X[row : row + 1], X[row : row + 1].tolist()):
            assert (pairwise(X, Q, metric)[:, 0] == (np.arange(5) != row)).all()


def test_mixed_takes_decimals_as_numbers_and_refuses_dates():
    prices = [[Decimal(1)], [Decimal(2)], [Decimal(5)]]
    assert pairwise(prices, metric="mixed")[0].tolist() == [0, 0.25, 1]
    days = pd.DataFrame({"day": pd.to_datetime(["2020-01-01", "2021-01-01"])})
    with pytest.raises(ValueError, match="Column 0 holds dates"):
        pairwise(days, metric="mixed")
    assert pairwise(days, metric=Mixed(nominal=[0]))[0].tolist() == [0, 1]


def test_mixed_refuses_a_stray_word():
    with pytest.raises(ValueError, match="Column 1.*'tall'"):
        pairwise([["a", 1], ["b", "tall"], ["c", 3]], metric="mixed")


@pytest.mark.parametrize("wrap", [list, np.array, lambda words: np.array(words, dtype=object)])
def test_words_that_spell_the_same_number_are_different_words(wrap):
    a, b = ["01", "1.10", "1e3", "1.0"], ["1", "1.1", "1000", "1"]
    assert hamming(wrap(a), wrap(b)) == 4
    for metric in ("hamming", Mixed(nominal=range(4))):
        assert pairwise(wrap([a, b]), metric=metric)[0, 1] == 4
        assert pairwise(wrap([a]), wrap([b]), metric)[0, 0] == 4
    assert hamming([8, "9", True], ["8", 9.0, "True"]) == 0


def test_a_category_matches_any_word_that_spells_it():
    X = pd.DataFrame({"code": pd.Categorical([1.0, 2.0])})
    assert pairwise(X, [["2.0"], ["2"], [2], [3]], "mixed")[1].tolist() == [0, 0, 0, 1]
    assert X["code"].tolist() == [1, 2]


def test_a_cell_of_weight_zero_tells_nothing():
    with pytest.raises(ValueError, match="Every cell of query 0 is missing"):
        nearest([["a", "x"], ["b", "y"]], [[None, "y"]], metric=Mixed(weights=[1, 0]))
