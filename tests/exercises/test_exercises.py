"""`check`, `hint` and the definitions, on answers written as students write them."""

import numpy as np
import pandas as pd
import pytest

from knn_course import datasets
from knn_course.exercises import (
    by_hand,
    catalog,
    cells,
    check,
    find,
    hint,
    load,
    prove,
    ties,
    write_function,
)
from knn_course.exercises.outcomes import plain, same
from knn_course.exercises.parts import parts_of
from knn_course.exercises.text import literal
from knn_course.exercises.variants import variant

USUAL = {"difficulty": "easy", "hints": ["Think."]}


@pytest.fixture
def said(capsys):
    def run(name, answer):
        check(name, answer)
        printed = capsys.readouterr()
        assert printed.err == ""
        return printed.out

    return run


def test_the_smallest_failing_input_is_shown(said):
    def only_small(a, b):
        print("n is", len(a))
        return np.linalg.norm(a - b) if len(a) < 5 else a[99]

    lines = said("euclidean_distance", only_small).splitlines()
    a, b = (eval(line.partition("=")[2]) for line in lines[1:3])
    assert lines[0] == "euclidean_distance: wrong on 15 of 24 cases. The smallest is"
    assert len(a) == 5 and lines[3].split() == ["expected:", f"{np.linalg.norm(a - b).round(6)}"]
    assert "IndexError" in lines[4] and "else a[99]`" in lines[4]
    assert lines[5:7] == ["    printed:  n is 5", 'For a hint: hint("euclidean_distance")']


def in_plain_python(train, test):
    columns = list(zip(*train.tolist()))
    rows = test.tolist()
    return [[(x - min(c)) / (max(c) - min(c)) for x, c in zip(row, columns)] for row in rows]


@pytest.mark.parametrize(
    ("name", "answer", "told"),
    [
        ("euclidean_distance", lambda a, b: (a - b) @ (a - b), "square root is missing"),
        ("euclidean_distance", lambda a, b: None, "needs a `return`"),
        ("euclidean_distance", 5.0, "pass the function itself"),
        ("scale_by_range", in_plain_python, "range 0"),
        ("nearest_other", lambda X: ((X[:, None] - X) ** 2).sum(2).argmin(0), "its own neighbor"),
        ("k_nearest_rows", lambda X, q, k: np.linalg.norm(X - q, axis=0).argsort()[:k], "axis"),
        ("three_distances", {"manhattan": -1, "euclidean": ...}, "euclidean: not answered yet"),
    ],
)
def test_a_mistake_is_named_however_it_is_written(said, name, answer, told):
    assert told in said(name, answer)


def test_nonsense_is_not_blamed_on_a_known_mistake(said):
    for name in ("euclidean_distance", "predict_1nn", "k_nearest_rows", "cross_validate"):
        assert "Likely mistake" not in said(name, lambda *_: 12345)


def test_any_tie_break_passes_but_no_wrong_neighbor(said):
    rng = np.random.default_rng(0)

    def shuffled(X, q, k):
        return np.lexsort((rng.random(len(X)), ((X - q) ** 2).sum(axis=1)))[:k]

    asked = variant(find("k_nearest_rows"))
    assert any(a != b for a, b in zip(asked.run(shuffled), asked.expected))  # ties do occur
    assert "right, on all" in said("k_nearest_rows", shuffled)
    assert "wrong" in said("k_nearest_rows", lambda X, q, k: shuffled(X, q, k) - len(X))
    assert not ties.are_nearest([0, 2], [1, 2, 2.001], k=2)


def test_warnings_cost_nothing(said):
    def careless(a, b):
        np.log(a * 0)
        return np.float32(np.linalg.norm(a - b))

    assert [said("euclidean_distance", careless) for _ in range(2)] == [
        "euclidean_distance: right, on all 24 cases.\n"
    ] * 2


def test_reported_numbers_may_be_rounded(said):
    right = variant(find("nearest_tree")).answer
    near = right | {"distance": round(right["distance"], 2), "class": right["class"].title()}
    assert said("nearest_tree", near) == "nearest_tree: right.\n"
    assert "2 of 3 parts" in said("nearest_tree", right | {"distance": right["distance"] + 0.02})


@pytest.mark.parametrize(
    ("name", "answer", "credit"),
    [
        ("euclidean_distance", lambda a, b: round(np.linalg.norm(a - b), 4), 1),
        ("euclidean_distance", lambda a, b: round(np.linalg.norm(a - b), 2), 0),
        ("euclidean_distance", lambda a, b: round(np.linalg.norm(a - b) + 1e-4, 4), 0),
        ("k_nearest_rows", lambda X, q, k: np.argsort(-((X - q) ** 2).sum(1))[-k:], 0.5),
        ("k_nearest_rows", lambda X, q, k: np.argsort(((X - q) ** 2).sum(1))[:k][::-1] - 1, 0),
    ],
)
def test_what_a_near_miss_earns(name, answer, credit):
    for seed in range(3):
        asked = variant(find(name), seed)
        assert asked.judge(asked.run(answer)).credit == credit


def test_a_reported_number_may_be_off_by_exactly_one_in_its_last_decimal():
    for n in range(1000):
        right = 1 - (1000 - n) / 1000
        assert same((n + 1) / 1000, right, 1e-3) and same((n - 1) / 1000, right, 1e-3)
        assert not same((n + 1.1) / 1000, right, 1e-3)


def test_hints_run_out(capsys):
    hint("euclidean_distance", 2)
    hint("euclidean_distance", 3)
    assert capsys.readouterr().out.splitlines() == [
        "Hint 2 of 2: Square, then `np.sum`, then `np.sqrt`.",
        "euclidean_distance has 2 hints, and no more.",
    ]


def test_plain_values():
    assert plain([pd.Series([1, 2]), {3, 1}, (x for x in "ab"), np.array(7)]) == [
        [1, 2],
        [1, 3],
        ["a", "b"],
        7,
    ]
    assert not same(float("nan"), 0) and not same("1", 1) and not same([1], [1, 1])
    value = {"a": (1,), "b": [np.inf, {"x"}, set(), 'q"', None]}
    assert eval(literal(value)) == value


def test_a_seed_fixes_a_variant_and_values_are_redrawn_until_mistakes_show():
    @by_hand(
        "Square {{x}}.",
        given=lambda rng: {"x": int(rng.integers(5))},
        mistakes={"Doubled.": lambda x: 2 * x, "Unchanged.": lambda x: x},
        **USUAL,
    )
    def square(x):
        yield "Multiply."
        return x * x

    drawn = [variant(square, seed).given["x"] for seed in range(30)]
    variant.cache_clear()
    assert drawn == [variant(square, seed).given["x"] for seed in range(30)]
    assert set(drawn) == {3, 4}
    assert "# Multiply." in cells(square, form="key")[1]["source"]


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ({"mistakes": {"No mistake.": lambda x: x + x}}, "No mistake."),
        ({"mistakes": {"One.": lambda x: x, "Its twin.": lambda x: +x}}, "Its twin."),
        ({"mistakes": {}, "also_right": [lambda x: -x]}, "also_right"),
        ({"mistakes": {}, "off_limits": ["no_such_module"]}, "no_such_module"),
    ],
)
def test_an_unsound_definition_is_caught(more, told):
    @write_function("Double it.", cases=lambda rng, size: (size,), **USUAL, **more)
    def double(x):
        return 2 * x

    with pytest.raises(ValueError, match=told):
        prove(double)


def test_an_instructors_own_file(tmp_path, monkeypatch, said):
    monkeypatch.setattr(catalog, "_loaded", {})
    (tmp_path / "mine.py").write_text(
        "from knn_course.exercises import write_function\n"
        "@write_function('Negate.', cases=lambda rng, n: (n,), difficulty='easy', hints=[],\n"
        "                mistakes={'The sign is missing.': abs})\n"
        "def negate(x): return -x\n"
    )
    load(tmp_path / "mine.py")
    prove(find("negate"))
    assert "Likely mistake: The sign is missing." in said("negate", lambda x: x)
    (tmp_path / "mine.py").write_text("x = (")
    with pytest.raises(ValueError, match="failed to load: SyntaxError"):
        load(tmp_path / "mine.py")


def test_a_slip_of_form_is_forgiven_if_it_leaves_no_doubt(said):
    right = variant(find("three_distances")).answer
    quoted = {part.title(): f"{value:.2f}" for part, value in right.items()}
    assert said("three_distances", quoted) == "three_distances: right.\n"
    right = variant(find("leave_one_out_errors")).answer
    spaced = {part.replace("=", " = "): [value] for part, value in right.items()}
    assert said("leave_one_out_errors", spaced) == "leave_one_out_errors: right.\n"
    assert parts_of({1.0: "a"}, ["1"])[0].value == parts_of({1: "a"}, ["1.0"])[0].value == "a"


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({"l2": 1}, 'euclidean: the key should be "euclidean", not "l2"'),
        ({"Euclidean": 1, "EUCLIDEAN": 2}, 'not "Euclidean", "EUCLIDEAN"'),
        ({"euclidean": "8,400"}, '"8,400" is text, not a number'),
        ({"euclidean": (8, 40)}, "is a list, not a number"),
        ({"Manhattan": 1}, "euclidean: not answered yet"),
    ],
)
def test_any_other_slip_of_form_is_named(said, answer, told):
    assert told in said("three_distances", answer)


@pytest.mark.parametrize(
    ("right", "good", "bad"),
    [(3, 3.0, 4.0), (3.0, 3, 2), (3.0, 3.0, 3.4), (7.4, 7, 9), (10**7, 1e7, 1e7 + 1)],
)
def test_a_count_may_not_be_off_by_one(right, good, bad):
    @by_hand("Count.", given=lambda rng: {}, mistakes={}, decimals=0, **USUAL)
    def count():
        yield "Count."
        return right

    asked = variant(count)
    assert [asked.judge(asked.run(given)).credit for given in (good, bad)] == [1, 0]


@pytest.mark.parametrize(
    ("solution", "good", "bad"),
    [
        (lambda n: np.exp(-25.0 * n), lambda n: np.exp(-25.0) ** n, lambda n: 0),
        (lambda n: "A" * n, lambda n: np.str_("A" * n), lambda n: "a" * n),
        (lambda n: "a", lambda n: "a", lambda n: "a "),
        (lambda n: {n: 1, (n, 2): 2}, lambda n: {n / 1: 1, (n, 2.0): 2}, lambda n: {n + 0.5: 1}),
    ],
)
def test_a_function_is_held_to_tiny_numbers_and_exact_text(solution, good, bad):
    define = write_function("Do it.", cases=lambda rng, size: (size,), mistakes={}, **USUAL)
    asked = variant(define(solution))
    assert [asked.judge(asked.run(given)).credit for given in (good, bad)] == [1, 0]


@pytest.mark.parametrize("name", ["scaled_wines", "leaking_ids"])
def test_feature_names_are_ready_to_paste(name):
    code = cells(name)[0]["source"].split("Take `")[1].split("`")[0]
    wine = eval(code.removeprefix("wine = "), {"datasets": datasets})
    assert wine.feature_names == variant(find(name)).given["features"]
