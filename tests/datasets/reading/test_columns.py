"""Columns that mix numbers and words, and what counts as missing in which column."""

import numpy as np
import pytest

from knn_course._support.cells import MISSING
from knn_course.datasets import TableError
from knn_course.datasets.reading.errors import Option
from knn_course.distances import pairwise

SIZE = [1.5, 2.5, 1.25, 3.5, 1.75, 3, 2, 4]


def table(first, last="aabbabab"):
    rows = zip(first, SIZE, last, strict=True)
    return "first,size,last\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows)


@pytest.mark.parametrize("form", ["Q {}", "{}b", "A/5 {}", "12-{}"])
def test_codes_are_left_out_like_names(read, form):
    codes = [form.format(n) if n % 4 == 0 else str(n) for n in range(700, 804, 13)]
    data = read(table(codes))
    assert (data.feature_names, data.aside["first"].tolist()) == (["size"], codes)
    assert read(table(codes), keep="first").X[:, 0].tolist() == codes


@pytest.mark.parametrize(
    "cells",
    [
        ["15O", 713, 726, 739, 752, 765, 778, 791],
        ["<5", "<6", 726, 739, 752, 765, 778, 791],
        ["9 kg", "8 kg", 726, 739, 752, 765, 778, 791],
        ["9kg", "8kg", 726, 739, 752, 765, 778, 791],
        ["about 9", "ca. 8", 726, 739, 752, 765, 778, 791],
        ["many", "many", 726, 739, 752, 765, 778, 791],
        ["Q 1", "Q 2", 7.26, 7.39, 7.52, 7.65, 7.78, 7.91],
        ["1x", 2, 1, 2, 1, 2, 1, 2],
    ],
)
def test_a_word_among_measurements_is_an_error(read, cells):
    with pytest.raises(TableError, match="Line 2, column 'first'"):
        read(table(cells))


def test_a_unit_in_every_cell_leaves_the_numbers(read):
    content = table([f"{size} mm" for size in SIZE])
    assert read(content).X[:, 0].tolist() == SIZE
    assert read(content, nominal="first").X[0, 0] == "1.5 mm"
    assert read(content.replace("1.5 mm", "1.5 m"), keep="first").X[0, 0] == "1.5 m"


def test_a_few_numbers_and_a_word_are_nominal(read):
    levels = ["2", "3", "4", "many"] * 2
    data = read(table(levels))
    assert data.X[:, 0].tolist() == levels
    assert "Read as nominal, having a few numbers and words: first." in data.description


def test_all_faulty_columns_are_named_at_once(read):
    content = table([*SIZE[:-1], "oops"], [1, 5, "-x", 9, 8, 7, 3, 2])
    with pytest.raises(TableError, match="Line 9, column 'first'.*Line 4, column 'last'") as raised:
        read(content)
    flags = raised.value.spelled(Option.as_flag)
    assert "--missing=-x --missing=oops for" in flags
    assert "--nominal first last for" in flags


@pytest.mark.parametrize("missing", [{"first": ["0"]}, {"first": "0"}, {0: 0}, ["0"], 0])
def test_a_marker_leaves_both_classes(read, missing):
    data = read(table([0, 90, 85, 0, 120, 99, 140, 70], [0, 1] * 4), missing=missing)
    assert np.flatnonzero(np.isnan(data.X[:, 0])).tolist() == [0, 3]
    assert data.y.tolist() == [0, 1] * 4
    assert ("'0' is not missing" in data.description) != isinstance(missing, dict)


@pytest.mark.parametrize("missing", [["0", "-999"], {None: -999, "first": 0}])
def test_nines_in_a_target_stay_missing(read, missing):
    content = table([0, 90, 85, -999, 120, 99, 140, 70], [0, 1, 1, 1, 1, -999, -999, -999])
    data = read(content, missing=missing)
    assert data.y.tolist() == [0, 1, 1, 1, 1]
    assert np.flatnonzero(np.isnan(data.X[:, 0])).tolist() == [0, 3]
    assert "3 rows with no target: line 7, 8, 9" in data.description


def test_a_class_lost_to_a_general_marker_is_reported(read):
    data = read(table(SIZE[::-1], [0, 1, 2, 1] * 2), missing="0")
    assert data.y.tolist() == [1, 2, 1] * 2
    assert "missing={'first': ['0']} in Python, or --missing-in first 0." in data.description


def test_the_markers_of_a_column_are_obeyed_and_need_that_column(read):
    assert set(read(table(SIZE[::-1]), missing={"last": "a"}).y) == {"b"}
    with pytest.raises(TableError, match="no column 'sugar'"):
        read(table(SIZE[::-1]), missing={"sugar": 0})


def test_na_is_a_category_among_nominal_words(read):
    content = table([1, 2, "NA", 1, 2, 2, 1, 1], ["EU", "NA", "NA", "AS", "EU", "AS", "?", ""])
    data = read(content, nominal=["first", "last"])
    assert data.y.tolist() == ["EU", "NA", "NA", "AS", "EU", "AS"]
    assert data.X[2, 0] is None
    assert "If NA is a class, use nominal=['last']" in read(content).description
    assert "NA" not in read(content, nominal="last", missing="NA").y


@pytest.mark.parametrize("marker", MISSING)
def test_the_reader_and_the_mixed_distance_agree_on_what_is_missing(read, marker):
    assert np.isnan(read(table([marker, *SIZE[1:]])).X[0, 0])
    assert pairwise([[marker], [None], [0], [4]], metric="mixed")[0].tolist() == [0, 0, 1, 1]


def test_groups_and_dates_can_be_found_by_name(read):
    patients = [f"P{i // 2:03}" for i in range(8)]
    dates = [*(f"2024-05-{day:02}" for day in range(1, 8)), None]
    assert read(table(patients)).column("first").tolist() == patients
    assert read(table([date or "" for date in dates])).aside["first"].tolist() == dates
