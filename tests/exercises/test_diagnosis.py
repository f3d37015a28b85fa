"""What `check` names from the results alone, what it refuses to name, and what it keeps back."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_course.exercises import (
    by_hand,
    check,
    course,
    find,
    multiple_choice,
    prove,
    show_solution,
    slips,
    write_function,
)
from knn_course.exercises.diagnosis import UNSURE, likely_mistake
from knn_course.exercises.homework import Homework, Task
from knn_course.exercises.outcomes import leaves
from knn_course.exercises.text import literal
from knn_course.exercises.variants import variant

USUAL = {"difficulty": "easy", "hints": ["Think."]}


def named(name, answer):
    asked = variant(find(name) if isinstance(name, str) else name)
    return likely_mistake(asked, asked.judge(asked.run(answer)))


def right(name):
    return variant(find(name)).answer


@pytest.mark.parametrize(
    ("name", "spoil", "slip"),
    [
        ("cross_validate", lambda error: 100 * error, slips.PERCENTAGE),
        ("cross_validate", lambda error: 1 - error, slips.OPPOSITE),
        ("limit_of_knn", lambda error: round(error, 2), slips.ROUNDED),
        ("distance_to_box", lambda d: d**2, slips.NO_ROOT),
        ("distance_to_box", lambda d: (d**2) ** 1 / 2, slips.HALVED),
        ("distance_to_box", lambda d: d ^ 2, slips.CARET),
        ("distance_to_box", print, slips.NO_RETURN),
        ("wilson_rule", lambda rows: (rows,), slips.TUPLE),
        ("tricube_weights", lambda weights: weights[:, None], slips.COLUMN),
        ("predict_1nn", lambda classes: classes[:1], "Is `return` inside the loop?"),
    ],
)
def test_a_common_slip_shows_in_a_functions_results(name, spoil, slip):
    assert slip in named(name, lambda *case: spoil(find(name)(*case)))


@pytest.mark.parametrize(
    ("name", "part", "spoil", "slip"),
    [
        ("memorized_moons", "test", lambda error: 100 * error, slips.PERCENTAGE),
        ("memorized_moons", "test", lambda error: 1 - error, slips.OPPOSITE),
        ("clean_and_thin", "accuracy", lambda share: round(100 * share), slips.PERCENTAGE),
        ("three_distances", "euclidean", lambda d: d**2, slips.NO_ROOT),
    ],
)
def test_a_common_slip_shows_in_a_value(name, part, spoil, slip):
    assert named(name, right(name) | {part: spoil(right(name)[part])}) == slip


def test_rounding_is_named_only_if_every_part_shows_it():
    answer = right("three_densities")
    coarse = {part: round(value, 2) for part, value in answer.items()}
    assert named("three_densities", coarse) == slips.ROUNDED
    assert named("three_densities", answer | {"kernel": round(answer["kernel"], 1)}) == ""


def test_two_mistakes_in_two_parts_are_both_named():
    answer = right("nearest_tree")
    answer = answer | {"row": answer["row"] + 1, "distance": answer["distance"] ** 2}
    assert named("nearest_tree", answer) == f"{slips.NO_ROOT}\n{UNSURE} Rows are counted from 0."


def test_swapped_parts_and_a_forgotten_seed_are_named():
    recall, work = right("hashed_digits").values()
    assert named("hashed_digits", {"recall": work, "work": recall}) == slips.SWAPPED
    assert named("choose_the_width", find("choose_the_width")(seed=0)) == slips.NO_SEED


@pytest.mark.parametrize("constant", [0, 0.0, 1, 0.5, [0], "ash"])
def test_an_answer_that_ignores_its_input_gets_no_diagnosis(constant):
    for name in [name for name, exercise in course().items() if exercise.kind == "function"]:
        assert named(name, lambda *_: constant) == ""


def test_a_zero_from_another_cause_is_not_blamed_on_the_own_neighbor():
    assert "neighbor" not in named(
        "cross_validate", lambda *case: int(find("cross_validate")(*case))
    )


def test_of_two_mistakes_that_fit_alike_neither_is_named():
    @by_hand(
        "Cube {{x}}.",
        given=lambda rng: {"x": 20},
        mistakes={"Doubled.": lambda x: 2 * x, "Tripled.": lambda x: 3 * x},
        rare_mistakes={"Added.": lambda x: x + 20},
        **USUAL,
    )
    def cube(x):
        yield "Multiply."
        return x**3

    assert [named(cube, answer) for answer in (40, 60, 70)] == ["", "Tripled.", ""]


def test_one_small_whole_number_is_too_little_for_a_diagnosis(capsys):
    asked = variant(find("three_distances"))
    smallest_gap = np.abs(asked.given["a"] - asked.given["b"]).min()
    check("three_distances", asked.answer | {"chebyshev": smallest_gap})
    report = capsys.readouterr().out
    assert UNSURE in report and "Likely mistake" not in report


@given(st.floats(1.07, 1.3), st.floats(0.011, 0.02))
@settings(max_examples=25)
def test_a_result_that_no_known_method_gives_gets_no_diagnosis(factor, shift):
    for name in ("euclidean_distance", "limit_of_knn", "adapt_and_average"):
        assert named(name, lambda *case, name=name: factor * find(name)(*case) + shift) == ""


def test_overwriting_an_argument_costs_half_unless_that_is_the_task():
    def careless(a, b):
        a -= b
        return np.linalg.norm(a)

    asked = variant(find("euclidean_distance"))
    assert asked.judge(asked.run(careless)).credit == 0.5
    assert named("euclidean_distance", careless) == slips.OVERWRITES

    @write_function("Sort in place.", cases=lambda rng, n: (rng.random(n),), mistakes={}, **USUAL)
    def in_place(a):
        a.sort()
        return a

    prove(in_place)


def test_a_finite_start_costs_half():
    def from_a_million(X, y, Q):
        return [y[np.minimum(np.linalg.norm(X - q, axis=1), 1e6).argmin()] for q in Q]

    asked = variant(find("predict_1nn"))
    assert asked.judge(asked.run(from_a_million)).credit == 0.5
    assert named("predict_1nn", from_a_million) == slips.ONLY_SMALL


@pytest.mark.parametrize("name", ["three_distances", "spoiled_sine", "errors_in_the_limit"])
def test_a_value_is_kept_until_the_solution_is_asked_for(name, capsys):
    check(name, dict.fromkeys(right(name), 99))
    assert not any(character.isdigit() for character in _without(capsys, "99", "1-NN"))
    show_solution(name)
    shown = capsys.readouterr().out
    decimals = find(name).decimals
    assert all(literal(value, decimals) in shown for value in leaves(right(name)))


def _without(capsys, *texts):
    _, *lines = capsys.readouterr().out.splitlines()
    report = "\n".join(lines)
    for text in texts:
        report = report.replace(text, "")
    return report


def test_homework_shows_no_solution_and_warns_of_a_percentage(capsys):
    task = Task(False, form={"rows": 0, "accuracy": 0}, shares=["accuracy"])
    Homework.current = Homework("hw", {"clean_and_thin": task})
    show_solution("clean_and_thin")
    check("clean_and_thin", {"rows": 12, "accuracy": 90.8})
    check("clean_and_thin", {"rows": 12, "accuracy": 0.908})
    refusal, warning, reading = capsys.readouterr().out.splitlines()
    assert "part of your homework" in refusal and "not a share" in warning and "read as" in reading


@multiple_choice("Which is even?", right="4", wrong={"3": "3 is odd.", "5": "5 is odd."})
def even():
    """It is 2 times 2."""


@pytest.mark.parametrize("seed", range(4))
def test_a_choice_goes_by_the_letter_that_the_student_sees(seed):
    prove(even, seed)
    asked = variant(even, seed)
    letters = {line[-1]: line[4] for line in asked.given["listed"].splitlines()}
    typed = [letters["4"], letters["4"].upper(), f"({letters['4']})", f" {letters['4']}. "]
    assert [asked.judge(asked.run(each)).credit for each in typed] == [1] * 4
    verdict = asked.judge(asked.run(letters["5"]))
    assert (verdict.credit, likely_mistake(asked, verdict)) == (0, "5 is odd.")
    assert asked.steps == ["It is 2 times 2."]
