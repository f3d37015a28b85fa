"""Every exercise in the bank, by the same tests. A new file in the bank is found by itself."""

import pytest

from knn_course.exercises import cells, check, course, prove
from knn_course.exercises.definition import finish
from knn_course.exercises.diagnosis import UNSURE, likely_mistake
from knn_course.exercises.variants import Cases, variant

every_exercise = pytest.mark.parametrize("exercise", course().values(), ids=course())


def answer_from(exercise, form):
    names = {}
    exec(cells(exercise, form=form)[1]["source"], names)
    return names[exercise.name]


@every_exercise
def test_the_solution_passes(exercise, capsys):
    check(exercise.name, answer_from(exercise, "key"), strict=True)
    assert capsys.readouterr().out.startswith(f"{exercise.name}: right")


@every_exercise
def test_the_stub_fails_calmly(exercise, capsys):
    stub = answer_from(exercise, "lesson")
    check(exercise.name, stub)
    assert "not answered yet" in capsys.readouterr().out
    with pytest.raises(AssertionError, match="not answered yet"):
        check(exercise.name, stub, strict=True)


@every_exercise
def test_each_known_mistake_fails_with_its_own_message(exercise):
    asked = variant(exercise)
    assert len(exercise.all_mistakes) + len(exercise.shares) >= 2 and (
        exercise.hints or exercise.kind == "choice"
    )
    for message, method in exercise.mistakes.items():
        with pytest.raises(AssertionError) as failure:
            check(exercise.name, made_by(method, asked), strict=True)
        assert message in str(failure.value)


def made_by(method, asked):
    if isinstance(asked, Cases):
        return method
    answer = finish(asked.bound(method)())[0]
    return asked.answer | answer if asked.parts else answer


@every_exercise
def test_a_rare_mistake_is_named_for_some_student_and_never_taken_for_another(exercise):
    unseen = dict(exercise.rare_mistakes)
    for seed in range(20):
        for message, method in list(unseen.items()):
            asked = variant(exercise, seed)
            named = likely_mistake(asked, asked.judge(asked.run(made_by(method, asked))))
            assert named.removeprefix(f"{UNSURE} ") in ("", message)
            if named:
                del unseen[message]
    assert not unseen


@every_exercise
def test_it_is_sound_for_other_students_too(exercise):
    for seed in (0, "s001", "s002"):
        prove(exercise, seed)


@every_exercise
def test_variants_differ(exercise):
    if exercise.kind == "function":
        assert len({repr(variant(exercise, seed).cases) for seed in (0, "s001")}) == 2
    else:
        assert len({cells(exercise, seed)[0]["source"] for seed in (0, "s001", "s002", "s003")}) > 1


@every_exercise
def test_a_rule_for_ties_is_put_to_use(exercise):
    assert bool(exercise.also_right) or not exercise.accepts


@pytest.mark.parametrize("name", [name for name, e in course().items() if e.kind == "function"])
def test_a_functions_example_exposes_a_mistake_and_has_no_tie(name):
    asked = variant(course()[name])
    assert any(asked.example in wrong for _, wrong in asked.known.values())
    for way in asked.exercise.also_right:
        assert asked.run(way)[asked.example].value == asked.expected[asked.example].value
