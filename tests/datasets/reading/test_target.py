"""Which column is the target, and which features only repeat it."""

import numpy as np
import pytest

from knn_course import datasets
from knn_course.datasets import TableError


def table(**columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def numbers_under(header):
    rng = np.random.default_rng(0)
    return table(**{name: rng.normal(size=8).round(2) for name in header.split(",")})


KIND = ["cat", "dog"] * 6
SIZE = [1.5, 2.5, 1.25, 3.5, 1.75, 3, 2, 4, 1.5, 3.25, 1, 2.75]


@pytest.mark.parametrize(
    ("header", "target"),
    [
        ("class,a,b", "class"),
        ("a,Label,b", "Label"),
        ("class_label,a,b", "class_label"),
        ("OUTCOME,a,b", "OUTCOME"),
        ("y,x1,x2", "y"),
        ("y,x", "y"),
        ("x,y,kind", "kind"),
        ("X,Y,Z", "Z"),
        ("label,x,y", "label"),
        ("class,a,target", "target"),
        ("class,label,b", "b"),
        ("Pclass,class_size,b", "b"),
    ],
)
def test_the_default_target(read, header, target):
    data = read(numbers_under(header))
    assert data.target_name == target
    assert data.feature_names == [name for name in header.split(",") if name != target]
    assert f"The target is {target!r}" in data.description
    assert "To name another, use target=" in data.description


def test_the_description_says_why_and_how_to_name_another(read):
    content = numbers_under("class,age,got off")
    assert (
        "The target is 'class', because of its name, and not the last column, 'got off'. "
        "To name another, use target='got off' in Python, or --target 'got off'."
    ) in read(content).description
    assert "'got off', the last column." in read(content, drop="class").description
    assert read(content, target="age").description.endswith("The target is 'age', as asked.")


@pytest.mark.parametrize("label", ["abcdefghijkl", [""] * 12])
def test_a_label_that_cannot_be_predicted_is_passed_over(read, label):
    assert read(table(label=label, size=SIZE, kind=KIND)).target_name == "kind"


def test_a_column_of_remarks_is_the_target_only_if_named(read):
    content = table(size=SIZE, kind=KIND, remark=["check", *[""] * 11])
    with pytest.raises(TableError, match="'remark'.*in only 1 of 12 rows.*target="):
        read(content)
    assert read(content, target="remark").y.tolist() == ["check"]


@pytest.mark.parametrize(
    "code", [[0, 1] * 6, ["c", "d"] * 6, [0, 1] * 5 + ["?", 1], ["", "x"] * 6, [2.5, -1] * 6]
)
def test_a_recoding_is_left_out_unless_kept(read, code):
    content = table(code=code, size=SIZE, kind=KIND)
    data = read(content, nominal="code")
    assert (data.feature_names, list(data.aside)) == (["size"], ["code"])
    assert "'code' (a recoding of the target)" in read(content).description
    assert read(content, keep="code").feature_names == ["code", "size"]


def test_several_recodings_and_rows_without_a_target(read):
    kind = [*KIND[:-1], ""]
    data = read(table(cat=[1, 0] * 6, dog=[0, 1] * 5 + [0, 0], size=SIZE, kind=kind))
    assert (data.feature_names, list(data.aside)) == (["size"], ["cat", "dog"])
    assert data.aside["dog"].tolist() == [0, 1] * 5 + [0]


def test_the_target_in_other_units(read):
    celsius = np.array([10, 15, 20, 30] * 3)
    data = read(table(fahrenheit=1.8 * celsius + 32, size=SIZE, celsius=celsius))
    assert data.feature_names == ["size"]
    celsius = np.arange(12) ** 2
    data = read(table(fahrenheit=1.8 * celsius + 32, size=SIZE, celsius=celsius))
    assert data.feature_names == ["fahrenheit", "size"]
    assert "Check 'fahrenheit': " in data.description


@pytest.mark.parametrize("copies", [1, 3])
def test_measurements_are_no_recodings_even_in_copied_rows(read, copies):
    x = np.tile(np.arange(2, 10), copies)
    assert read(table(x=x, y=2 * x + 1)).feature_names == ["x"]
    assert read(table(a=x**2, b=1 / x, c=2 * x + 1)).feature_names == ["a", "b"]


@pytest.mark.parametrize(
    ("feature", "kind"),
    [
        ([0, 1] * 5 + [1, 1], KIND),
        ([0, 1, 1] * 4, ["cat", "dog", "fox"] * 4),
        ([7] * 12, KIND),
        ([1] + [0] * 11, ["cat"] + ["dog"] * 11),
        (["", "x", "", ""] * 3, KIND),
    ],
)
def test_a_good_feature_is_no_recoding(read, feature, kind):
    data = read(table(feature=feature, size=SIZE, kind=kind))
    assert data.feature_names == ["feature", "size"]
    assert "Check" not in data.description


def test_a_match_in_a_few_rows_gets_only_a_warning(read):
    data = read(table(barks=[0, 1] * 3, size=SIZE[:6], kind=KIND[:6]))
    assert data.feature_names == ["barks", "size"]
    assert "Check 'barks': " in data.description


@pytest.mark.parametrize("name", ["breast_cancer", "digits"])
def test_the_wide_bundled_tables_keep_every_feature(name):
    data = datasets.read_table(datasets.example_file(name))
    assert data.feature_names == datasets.load(name).feature_names
