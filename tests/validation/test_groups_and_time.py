import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import model_selection

from knn_course import datasets
from knn_course.validation import group_folds, time_folds


def as_lists(splits):
    return [(train.tolist(), test.tolist()) for train, test in splits]


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from("abc")), max_size=40), st.integers(0))
def test_each_row_is_held_out_once_and_with_its_whole_group(rows, seed):
    groups, y = map(np.array, zip((0, "a"), (1, "a"), (2, "b"), *rows))
    splits = group_folds(groups, 3, y, seed)
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(len(y)))
    for train, test in splits:
        assert len(test) and len(train) + len(test) == len(y)
        assert not set(groups[train]) & set(groups[test])


def test_as_many_folds_as_groups_leave_one_group_out():
    groups = list("cabacdbc")
    peer = model_selection.LeaveOneGroupOut().split(groups, groups=groups)
    assert sorted(as_lists(group_folds(groups, 4))) == sorted(as_lists(peer))


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_class_is_shared_out_as_evenly_as_scikit_learn_does(seed):
    data = datasets.clinic(200, visits=3, seed=seed)
    y, groups = data.y.copy(), data.column("patient")
    y[::3] = "well"  # an ill patient's first visit, so that groups hold both classes
    peer = model_selection.StratifiedGroupKFold(5).split(y, y, groups)
    ours, theirs = (
        sorted(np.sum(y[test] == "ill") for _, test in splits)
        for splits in (group_folds(groups, 5, y, seed), peer)
    )
    assert ours == theirs


@given(st.integers(2, 6), st.integers(7, 40))
def test_time_folds_are_scikit_learns(folds, m):
    peer = model_selection.TimeSeriesSplit(folds).split(np.arange(m))
    assert as_lists(time_folds(range(m), folds)) == as_lists(peer)


@given(st.lists(st.integers(0, 12), max_size=30))
def test_every_training_row_is_earlier_than_every_test_row(some):
    times = np.array([3, 1, 2, *some])
    for train, test in time_folds(times, 2):
        assert times[train].max() < times[test].min()
        assert len(train) + len(test) == np.sum(times <= times[test].max())


DAYS = [datetime.datetime(*day) for day in [(2024, 2, 1), (2023, 12, 31), (2024, 1, 20, 9)]]
FORMS = ["%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%MZ", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y"]


@pytest.mark.parametrize(
    "times",
    [
        DAYS,
        np.array(DAYS, dtype="datetime64[s]"),
        ["2/1/2024", "12/31/2023", "1/20/2024"],
        ["2/1/24 0:00", "12/31/23 0:00", "1/20/24 9:00"],
        ["2/1/2024 1:00 PM", "2/1/2024 9:30 AM", "2/1/2024 12:10 PM"],
        ["01/02/24", "31/12/23", "20/01/24"],
        ["24-02-01", "23-12-30", "24-01-15"],
        ["01-Feb-2024", "31-Dec-2023", "20-Jan-2024"],
        ["February 1, 2024", "December 31, 2023", "January 20, 2024"],
        ["02/2024", "12/2023", "01/2024"],
        ["2024-2-1", "2023-12-31", "2024-1-20"],
        ["2024-02", "2023-12", "2024-01"],
        ["1000", "9", "10"],
        *([day.strftime(form) for day in DAYS] for form in FORMS),
        np.array([day.isoformat() for day in DAYS], dtype=object),
    ],
)
def test_dates_as_people_write_them(times):
    assert as_lists(time_folds(times, 2)) == [([1], [2]), ([1, 2], [0])]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: time_folds(["1/2/2024", "2/1/2024", "3/3/2024"], 2), "more than one way"),
        (lambda: time_folds(["24-01-15", "12-12-30", "20-02-01"], 2), "more than one way"),
        (lambda: time_folds(["May", "June", "July"], 2), "year-month-day"),
        (lambda: time_folds(["2024-01-01", "", "2024-01-03"], 1), "no time"),
        (lambda: time_folds([1, np.nan, 3], 1), "no time"),
        (lambda: time_folds(np.array(["2024", "NaT"], dtype="datetime64[Y]"), 1), "no time"),
        (lambda: time_folds(100), r"range\(m\)"),
        (lambda: time_folds([1, 1, 2], 2), "3 different times; there are 2"),
        (lambda: group_folds(["a", None, "b"], 2), "no group"),
        (lambda: group_folds(["a", "a", "b"], 3), "number of groups, which is 2"),
        (lambda: group_folds([], 3), "number of groups, which is 0"),
        (lambda: group_folds(100), "one group for each row"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
