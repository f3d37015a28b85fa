import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course import (
    KNNClassifier,
    KNNRegressor,
    OneNN,
    datasets,
    distances,
    editing,
    nearest,
    plots,
    validation,
)
from knn_course.edit_distance import align, table
from knn_course.fast import bit_vectors

pytestmark = pytest.mark.usefixtures("either_way")
WORDS = ["cat", "cart", "card", "dog", "dig", "dug", "cot", ""]
KINDS = list("cccdddcd")
short = st.text("ab\0é😀\ud800", max_size=10)


def by_table(a, b):
    return table(a, b)[-1, -1]


@cache
def by_definition(a, b):
    if not a or not b:
        return len(a) + len(b)
    replace = by_definition(a[1:], b[1:]) + (a[0] != b[0])
    return min(replace, by_definition(a[1:], b) + 1, by_definition(a, b[1:]) + 1)


def random_strings(lengths, alphabet, seed=0):
    rng = np.random.default_rng(seed)
    return ["".join(alphabet[i] for i in rng.integers(len(alphabet), size=n)) for n in lengths]


def assert_both_ways_match_the_table(A, B):
    expected = [[by_table(a, b) for b in B] for a in A]
    A, B = distances.edit.read(A), distances.edit.read(B)
    assert distances.edit.all_pairs(A, B).tolist() == expected
    assert distances.edit.between(A[:, None], B[None]).tolist() == expected


@pytest.mark.parametrize(
    ("a", "b", "d"),
    [("kitten", "sitting", 3), ("", "", 0), ("", "abc", 3), ("ab", "ba", 2), ("a\0", "a", 1)],
)
def test_by_hand(a, b, d):
    assert distances.edit(a, b) == distances.edit(b, a) == align(a, b).distance == d


@given(short, short)
def test_the_table_follows_the_definition_and_the_alignment_achieves_it(a, b):
    alignment = align(a, b)
    assert by_table(a, b) == alignment.distance == by_definition(a, b)
    assert ["".join(column[side] for column in alignment.columns) for side in (0, 1)] == [a, b]


@settings(max_examples=40)
@given(st.lists(short, min_size=1, max_size=4), st.lists(st.text(), min_size=1, max_size=4))
def test_bit_vectors_on_any_unicode(A, B):
    assert_both_ways_match_the_table(A, B + A)


@pytest.mark.parametrize("alphabet", ["a", "ab", "acgt\xfe\xff\uffff\U0010ffff"])
def test_bit_vectors_around_every_word_size(alphabet):
    lengths = [0, 1, 8, 9, 16, 17, 32, 33, 63, 64, 65, 128, 129, 200]
    assert_both_ways_match_the_table(*(random_strings(lengths, alphabet, s) for s in (0, 1)))


def test_small_blocks_and_alphabets_too_large_to_tabulate(monkeypatch):
    monkeypatch.setattr(bit_vectors, "BYTES", 32)
    monkeypatch.setattr(bit_vectors, "LETTERS", 16)
    X = random_strings([3, 5, 5, 7, 7, 40, 50, 70, 140], "甲乙丙丁戊己庚辛壬癸ab")
    assert_both_ways_match_the_table([*X, "ab" * 40], X)


def test_long_strings():
    (a,) = random_strings([3000], "acgt")
    b = a[:700] + a[705:2000] + "X" + a[2001:]  # 5 shorter, and X matches nothing
    assert distances.edit(a, b) == 6
    assert distances.pairwise([a, "X"], [b], "edit").tolist() == [[6], [len(b) - 1]]
    with pytest.raises(ValueError, match="distances.edit"):
        align(a, b)


def test_the_alignment_keeps_its_columns_with_control_characters():
    assert repr(align("a\nb", "ab")) == "a\\nb\n|  |\na- b\ndistance 1"


@pytest.mark.parametrize("form", [list, np.array, pd.Series, lambda X: pd.DataFrame({"word": X})])
def test_it_works_wherever_a_metric_does(form):
    X = form(WORDS)
    assert np.array_equal(nearest(X, k=3, metric="edit"), nearest(WORDS, k=3, metric=by_table))
    model = KNNClassifier(3, "edit").fit(form(WORDS[:4]), KINDS[:4])
    model = pickle.loads(pickle.dumps(model.partial_fit(form(WORDS[4:]), KINDS[4:])))
    assert model.predict(form(["carts", "dag"])).tolist() == ["c", "d"]
    assert model.explain("dag").rows.tolist() == [3, 4, 5]
    assert OneNN("edit").fit(X, KINDS).predict(["dogs"]) == ["d"]
    assert KNNRegressor(3, "edit").fit(X, range(8)).predict(["dag"]) == [4]
    assert distances.check_axioms("edit", X) is None
    for folds in (2, 8):
        ours, plain = (
            validation.error_by_k(KNNClassifier(1, metric), rows, KINDS, [1, 3], folds)
            for metric, rows in [("edit", X), (by_table, WORDS)]
        )
        assert np.array_equal(ours.validation, plain.validation)
    for rule in editing.shrink, editing.grow, editing.condense, editing.wilson:
        assert np.array_equal(rule(X, KINDS, metric="edit"), rule(WORDS, KINDS, metric=by_table))


@pytest.mark.parametrize(("metric", "right"), [("hamming", 83), ("edit", 90)])
def test_leave_one_out_on_the_promoters(metric, right):
    data = datasets.load("promoters")
    predicted = validation.cross_predict(KNNClassifier(1, metric), data.X, data.y, folds=106)
    assert (predicted == data.y).sum() == right


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([], "no strings"),
        ("cat", "one string"),
        ({"cat"}, "it is a set"),
        (["cat", None], r"X\[1\] is None"),
        ([b"cat"], "must be a string"),
        ([["a", "b"]], "one string per example"),
    ],
)
def test_bad_input(X, message):
    with pytest.raises(ValueError, match=message):
        nearest(X, ["cat"], metric="edit")


def test_the_figure_of_the_table():
    ax = plots.edit_table("at", "cat")
    assert ax.images[0].get_array().tolist() == [[0, 1, 2, 3], [1, 1, 1, 2], [2, 2, 2, 1]]
    assert ax.lines[0].get_xydata().tolist() == [[0, 0], [1, 0], [2, 1], [3, 2]]
    assert plots.edit_table("a" * 30, "").get_title() == "edit distance 30"


def test_the_figure_of_distances_groups_the_classes():
    ax = plots.distance_matrix(["aaa", "b", "aa"], ["x", "y", "x"], "edit")
    assert ax.images[0].get_array().tolist() == [[None, 1, 3], [1, None, 2], [3, 2, None]]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["x", "y"]


def test_texts_that_start_at_different_times():
    A = random_strings([70, 3, 130, 100, 65], "ab")
    B = random_strings([0, 90, 1, 600, 66, 128, 2, 67], "ab", seed=1)
    assert_both_ways_match_the_table(A, B)
