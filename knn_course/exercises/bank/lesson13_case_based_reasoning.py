"""Exercises for lesson 13: case-based reasoning."""

from typing import Any

import numpy as np

from ... import datasets
from ..._support.types import Floats
from ...case_based import CaseBase
from .. import Case, Given, Rng, Worked, by_hand, experiment, prose, table, write_function
from ._draws import examples, numbers, seed

LIGHTS, SOUNDS = ["off", "dim", "bright"], ["silent", "clicks", "turns"]


def some_precedents(rng: Rng, size: int) -> Case:
    k = 1 + size // 2
    problem, cases = examples(rng, size, 1)[0], examples(rng, size, k)
    slopes = rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0], len(problem)) / (1 if size < 4 else 4)
    return problem, cases, numbers(rng, size, k, high=50), slopes


@write_function(
    r"""
    Each row of `cases` has been retrieved for `problem`, and `solutions` has their solutions.
    Each case suggests its own solution plus $\sum_j \text{slope}_j \, (\text{problem}_j -
    \text{case}_j)$. Return the mean of the suggestions.
    """,
    difficulty="easy",
    cases=some_precedents,
    hints=[
        "`problem - cases` has a row of differences for each case.",
        "Multiply by `slopes`, and add along `axis=1` to get each case's correction.",
    ],
    mistakes={
        "The correction points the wrong way. Subtract the case from the problem.": (
            lambda problem, cases, y, slopes: np.mean(y + (cases - problem) @ slopes)
        ),
        "The differences lost their signs. Here it matters which way the problem differs.": (
            lambda problem, cases, y, slopes: np.mean(y + np.abs(problem - cases) @ slopes)
        ),
        "The old solutions were copied, not adapted.": lambda problem, cases, y, slopes: np.mean(y),
        "Each case got the corrections of all the cases. Add along `axis=1`.": (
            lambda problem, cases, y, slopes: np.mean(y + np.sum((problem - cases) * slopes))
        ),
        "These are the suggestions. Return their mean.": (
            lambda problem, cases, y, slopes: y + (problem - cases) @ slopes
        ),
    },
    off_limits=["case_based"],
    rare_mistakes={
        "The cases' own solutions were not added.": (
            lambda problem, cases, y, slopes: np.mean((problem - cases) @ slopes)
        ),
        "The differences were not multiplied by the slopes.": lambda problem, cases, y, slopes: (
            np.mean(y + (problem - cases).sum(axis=1))
        ),
    },
)
def adapt_and_average(problem: Floats, cases: Floats, solutions: Floats, slopes: Floats) -> float:
    """The mean of the old solutions, each corrected for how the problem differs from its case."""
    return float(np.mean(solutions + (problem - cases) @ slopes))


def three_cars(rng: Rng) -> Given:
    lights, sounds = rng.integers(3, size=4), rng.integers(3, size=4)  # the new car comes last
    volts = (
        np.append(rng.permutation([0, 10, int(rng.integers(1, 10))]), rng.integers(11)) / 5 + 10.6
    )
    gap, weight = int(rng.integers(3)), int(rng.integers(2, 4))
    alike = [1 - np.abs(lights - lights[3]) / 2, sounds == sounds[3], 1 - abs(volts - volts[3]) / 2]
    scores = np.array(alike)[:, :3].T
    scores[gap, 1] = 0
    columns: dict[str, Any] = {
        "case": [0, 1, 2, "new car"],
        "lights": [LIGHTS[i] for i in lights],
        "starter": [None if case == gap else SOUNDS[i] for case, i in enumerate(sounds)],
        "volts": volts,
        "fuel": [*rng.choice(["low", "full"], 3), None],
    }
    return {"scores": scores, "gap": gap, "weight": weight, "cars": table(columns)}


def by_case(similarities: Floats) -> dict[str, float]:
    return {f"case {i}": similarity for i, similarity in enumerate(similarities)}


@by_hand(
    """
    Find the similarity of the new car to each stored case. Lights are ordered: off, dim, bright.
    The starter and the fuel are the same or different. Volts have the range 2. The starter has
    weight {{weight}}, and the others weight 1. A `?` is a missing answer; treat each as a case
    base does.

    {{cars}}
    """,
    difficulty="medium",
    given=three_cars,
    hints=[
        "The new car's fuel is unknown, so that question is skipped, weight and all.",
        "A stored case scores 0 where it lacks an answer. Divide by the weights of those asked.",
    ],
    mistakes={
        "The fuel's weight was counted. A question that the problem leaves open is skipped.": (
            lambda scores, weight: by_case(scores @ [1, weight, 1] / (weight + 3))
        ),
        "What a stored case lacks was skipped. It scores 0, and its weight still counts.": (
            lambda scores, gap: {f"case {gap}": scores[gap].sum() / 2}
        ),
        "The weighted sum was divided by 3. Divide by the sum of the weights.": (
            lambda scores, weight: by_case(scores @ [1, weight, 1] / 3)
        ),
        "Lights were only the same or different. Dim is halfway to both off and bright.": (
            lambda scores, weight: by_case(
                (np.floor(scores[:, 0]) + scores @ [0, weight, 1]) / (weight + 2)
            )
        ),
        "The starter's weight was not used.": (lambda scores: by_case(scores.mean(axis=1))),
    },
    rare_mistakes={
        "These are weighted sums. Divide by the sum of the weights.": lambda scores, weight: (
            by_case(scores @ [1, weight, 1])
        ),
        "These are distances. A similarity is 1 where the cars agree.": lambda scores, weight: (
            by_case((1 - scores) @ [1, weight, 1] / (weight + 2))
        ),
        "The gap in volts served as a similarity. Subtract it from 1.": lambda scores, weight: (
            by_case((scores @ [1, weight, -1] + 1) / (weight + 2))
        ),
        "A missing answer counted as a match. It scores 0.": lambda scores, gap, weight: {
            f"case {gap}": (scores[gap].sum() + weight) / (weight + 2)
        },
    },
)
def similar_cars(scores: Floats, gap: int, weight: int) -> Worked:
    yield f"The fuel is skipped for all. Case {gap} lacks the starter's sound, and scores 0 there."
    yield table({"case": range(3)} | dict(zip(["lights", "starter", "volts"], scores.T)))
    sums = scores @ [1, weight, 1]
    yield f"The weighted sums are {prose(sums)}. Divide by 1 + {weight} + 1."
    return by_case(sums / (weight + 2))


def clinic(seed: int, retain: str, first: int = 25, end: int = 50) -> dict[str, Any]:
    soy = datasets.load("soybean")
    rows = np.random.default_rng(seed).permutation(683)[:50]
    problems, solutions = soy.X[rows], np.asarray(soy.y)[rows]
    base = CaseBase(soy.feature_names)
    history = base.work_through(problems, solutions, retain=retain)
    return {"stored": len(base), "right": history.right[first:end].sum()}


@experiment(
    """
    Fifty plants of the `"soybean"` table come to a clinic: the rows
    `np.random.default_rng({{seed}}).permutation(683)[:50]`, in that order. The clinic's
    `CaseBase` starts empty, with the default weights and similarities. It diagnoses each
    plant from the best case, and retains only those that it gets wrong. How many cases has it
    stored at the end, and how many of the last 25 plants did it get right?
    """,
    difficulty="medium",
    given=lambda rng: {"seed": seed(rng)},
    hints=[
        "`CaseBase(soy.feature_names)` is empty, and its `work_through` runs the whole cycle.",
        'Pass `retain="mistakes"`. The history has `stored` and `right`, one value per plant.',
    ],
    mistakes={
        'Every case was retained. Pass `retain="mistakes"`.': lambda seed: clinic(seed, "all"),
        "The plants were stored before they were diagnosed. Start with an empty case base.": (
            lambda: {"stored": 50, "right": 25}
        ),
    },
    rare_mistakes={
        "All 50 plants were counted. Count among the last 25.": lambda seed: clinic(
            seed, "mistakes", first=0
        ),
        "The first 25 plants were counted. Count among the last 25.": lambda seed: clinic(
            seed, "mistakes", first=0, end=25
        ),
        "That is a share. The question asks for a count.": lambda seed: {
            "right": learning_clinic(seed)["right"] / 25
        },
    },
    reminder="`CaseBase` is in `knn_course.case_based`.",
)
def learning_clinic(seed: int) -> dict[str, Any]:
    """The first plant with each disease must be a mistake, so early on most cases are retained."""
    soy = datasets.load("soybean")
    rows = np.random.default_rng(seed).permutation(683)[:50]
    base = CaseBase(soy.feature_names)
    history = base.work_through(soy.X[rows], np.asarray(soy.y)[rows], retain="mistakes")
    return {"stored": len(base), "right": history.right[-25:].sum()}
