"""Exercises for lesson 16: decisions from votes."""

from typing import Any

import numpy as np

from ... import KNNClassifier, Scaled, datasets, validation
from ..._support.types import Array, Bools, Floats, Ints
from .. import Case, Given, Rng, Worked, by_hand, experiment, minor, table, write_function
from ._draws import seed


def ten_patients(rng: Rng) -> Given:
    tenths, ill = rng.integers(10, size=10), rng.random(10) < 0.45
    bar = int(rng.choice([2, 3, 6, 7]))
    alarm = tenths >= bar
    if len(set(zip(ill, alarm))) < 4 or tenths[ill].mean() <= tenths[~ill].mean():
        return None
    patients = table({"share": tenths / 10, "truth": np.where(ill, "ill", "well")})
    return {"shares": tenths / 10, "ill": ill, "threshold": bar / 10, "patients": patients}


def three_measures(ill: Bools, alarm: Bools) -> dict[str, float]:
    hits = np.sum(ill & alarm)
    return {
        "recall": hits / max(ill.sum(), 1),
        "precision": hits / max(alarm.sum(), 1),
        "balanced error": (np.mean(~alarm[ill]) + np.mean(alarm[~ill])) / 2,
    }


@by_hand(
    """
    A model gave ten patients these shares of the vote for "ill". It raises an alarm when the
    share is at least {{threshold}}. With "ill" as the positive class, find the recall, the
    precision and the balanced error, each as a share between 0 and 1.

    {{patients}}
    """,
    difficulty="easy",
    given=ten_patients,
    hints=[
        "Mark the patients who get an alarm. Then count the hits, the misses and the false alarms.",
        "The balanced error is the mean of two shares: of the ill who are missed, and of the well "
        "who get an alarm.",
    ],
    mistakes={
        "Recall and precision are swapped. The recall is a share of the ill.": (
            lambda shares, ill, threshold: {
                "recall": np.mean(ill[shares >= threshold]),
                "precision": np.mean(shares[ill] >= threshold),
            }
        ),
        "A share that equals the threshold raises an alarm too.": (
            lambda shares, ill, threshold: three_measures(ill, shares > threshold)
        ),
        "That is the plain error rate. Find each class's own, and average the two.": (
            lambda shares, ill, threshold: {"balanced error": np.mean((shares >= threshold) != ill)}
        ),
    },
    shares=["recall", "precision", "balanced error"],
    rare_mistakes={
        "The threshold was taken to be 0.5. Use the one in the question.": (
            lambda shares, ill: three_measures(ill, shares >= 0.5)
        ),
        'These treat "well" as the positive class.': (
            lambda shares, ill, threshold: three_measures(~ill, shares < threshold)
        ),
        "That is 1 minus the balanced error.": lambda shares, ill, threshold: {
            "balanced error": 1 - three_measures(ill, shares >= threshold)["balanced error"]
        },
        "The two error rates were added, but not averaged.": lambda shares, ill, threshold: {
            "balanced error": 2 * three_measures(ill, shares >= threshold)["balanced error"]
        },
    },
)
def count_the_alarms(shares: Floats, ill: Bools, threshold: float) -> Worked:
    alarm = shares >= threshold
    hits, misses, false_alarms = np.sum(ill & alarm), np.sum(ill & ~alarm), np.sum(~ill & alarm)
    yield f"The counts are: hits {hits}, misses {misses}, and false alarms {false_alarms}."
    yield f"The recall is {hits}/{ill.sum()}, and the precision is {hits}/{alarm.sum()}."
    yield (
        f"The error rates are {misses}/{ill.sum()} for the ill and {false_alarms}/{np.sum(~ill)} "
        "for the well. The balanced error is their mean."
    )
    return three_measures(ill, alarm)


def two_costs(rng: Rng) -> Given:
    miss, false_alarm = 10 * int(rng.integers(6, 40)), 5 * int(rng.integers(2, 9))
    k = int(rng.choice([15, 20, 25, 30]))
    if k * false_alarm % (miss + false_alarm) == 0 or k * false_alarm < miss + false_alarm:
        return None
    return {"miss": miss, "false_alarm": false_alarm, "k": k}


def break_even(threshold: float, k: int) -> dict[str, float]:
    return {"threshold": threshold, "votes": int(threshold * k) + 1}


@by_hand(
    """
    In a factory, missing a cracked part costs {{miss}} euros, and a false alarm costs
    {{false_alarm}} euros. A right answer costs nothing. Take a share of the vote for an honest
    chance. At which `"threshold"`, a share between 0 and 1, do both answers cost the same on
    average? And with k = {{k}}, what is the least number of `"votes"` for a crack at which an
    alarm is the cheaper answer?
    """,
    difficulty="medium",
    given=two_costs,
    decimals=3,
    hints=[
        "With a chance p of a crack, silence costs p times a miss, and an alarm costs 1 - p times "
        "a false alarm. Set the two equal.",
        "The number of votes, divided by k, must be above the threshold.",
    ],
    mistakes={
        "The two costs are swapped. A costly miss calls for a low threshold.": (
            lambda miss, false_alarm, k: break_even(miss / (miss + false_alarm), k)
        ),
        "That is one cost over the other. Divide by the sum of the two.": (
            lambda miss, false_alarm, k: break_even(false_alarm / miss, k)
        ),
        "That many votes are still below the threshold. Round up.": lambda miss, false_alarm, k: {
            "votes": k * false_alarm // (miss + false_alarm)
        },
    },
    shares=["threshold"],
)
def enough_votes(miss: int, false_alarm: int, k: int) -> Worked:
    threshold = false_alarm / (miss + false_alarm)
    yield f"{miss} p = {false_alarm} (1 - p) holds at p = {false_alarm}/{miss + false_alarm}."
    yield f"That share of {k} votes is {threshold * k:.2f}, so round up to a whole vote."
    return break_even(threshold, k)


def two_sets_of_shares(rng: Rng, size: int) -> Case:
    k = 5 if size < 4 else 20 if size < 7 else 1000
    positives = rng.integers(k // 5, k + 1, size=1 + size // 2) / k
    return positives, rng.integers(k, size=2 + size) / k


def pairs_won(positives: Floats, negatives: Floats, tie: float = 0.5) -> float:
    ahead = positives[:, None] > negatives
    level = positives[:, None] == negatives
    return float(np.mean(ahead + tie * level))


@write_function(
    """
    Find the area under the ROC curve without drawing it. You get the shares of the positive rows
    and those of the negative rows, as two flat arrays, neither of them empty. Of all the pairs of
    one positive and one negative row, return the share in which the positive row is ahead. A tie
    counts as half.
    """,
    difficulty="medium",
    cases=two_sets_of_shares,
    edge_cases=[(np.array([0.4]), np.array([0.4])), (np.array([0.0, 0.2]), np.array([0.2, 1.0]))],
    hints=[
        "Two loops, one inside the other, visit every pair. Add up 1, 0.5 or 0 for each.",
        "The number of pairs is `len(positives) * len(negatives)`.",
    ],
    mistakes={
        minor("A tie earned nothing. It counts as half."): (
            lambda positives, negatives: pairs_won(positives, negatives, tie=0)
        ),
        minor("A tie earned a whole point. It counts as half."): (
            lambda positives, negatives: pairs_won(positives, negatives, tie=1)
        ),
        "That is the share of pairs in which the negative row is ahead.": (
            lambda positives, negatives: pairs_won(negatives, positives)
        ),
        "The points were not divided by the number of pairs.": lambda positives, negatives: (
            pairs_won(positives, negatives) * len(positives) * len(negatives)
        ),
        "The rows were paired off one to one. Each positive meets every negative.": (
            lambda positives, negatives: np.mean(
                [(p > n) + (p == n) / 2 for p, n in zip(positives, negatives)]
            )
        ),
    },
    off_limits=["validation.roc_curve"],
    rare_mistakes={
        "The points were divided by the number of rows, not of pairs.": (
            lambda positives, negatives: (
                pairs_won(positives, negatives)
                * len(positives)
                * len(negatives)
                / (len(positives) + len(negatives))
            )
        ),
    },
)
def area_by_pairs(positives: Floats, negatives: Floats) -> float:
    """The chance that a positive row has a higher share than a negative one; a tie is half."""
    points = 0.0
    for positive in positives:
        points += np.sum(positive > negatives) + 0.5 * np.sum(positive == negatives)
    return points / (len(positives) * len(negatives))


def hits_by_folds(
    visits: int, seed: int, model: Any, stratified: bool = True, count: str = "hits"
) -> dict[str, Any]:
    data = datasets.clinic(patients=300, visits=visits, seed=seed)
    y = np.asarray(data.y)
    stratify = y if stratified else None
    ways = {"random": 5, "by patient": validation.group_folds(data.column("patient"), 5, stratify)}
    found = {}
    for name, folds in ways.items():
        alarm = validation.cross_predict(model, data.X, y, folds) == "ill"
        hits = int(np.sum(alarm & (y == "ill")))
        counts = {"hits": hits, "alarms": int(alarm.sum()), "recall": hits / np.sum(y == "ill")}
        found[name] = counts[count]
    return found


@experiment(
    """
    Take `data = datasets.clinic(patients=300, visits={{visits}}, seed={{seed}})`, and the model
    `Scaled(KNNClassifier(k=1))`. With `validation.cross_predict`, count the hits: the visits that
    are ill, and are called ill. Do so for two kinds of folds, and leave their seeds as they are:

    - `"random"`: with `folds=5`;
    - `"by patient"`: with 5 folds from `validation.group_folds`, with `stratify=data.y`.
    """,
    difficulty="medium",
    given=lambda rng: {"visits": int(rng.integers(3, 6)), "seed": seed(rng)},
    hints=[
        'The groups are `data.column("patient")`. Pass the splits that you get as `folds=`.',
        'The hits are `np.sum((data.y == "ill") & (predicted == "ill"))`.',
    ],
    mistakes={
        "These count all the alarms. A hit is an alarm for a visit that is really ill.": (
            lambda visits, seed: hits_by_folds(
                visits, seed, Scaled(KNNClassifier(1)), count="alarms"
            )
        ),
        "The features were not scaled. Wrap the model in `Scaled`.": (
            lambda visits, seed: hits_by_folds(visits, seed, KNNClassifier(1))
        ),
    },
    rare_mistakes={
        "These are recalls. The question asks for the numbers of hits.": (
            lambda visits, seed: hits_by_folds(
                visits, seed, Scaled(KNNClassifier(1)), count="recall"
            )
        ),
        "Five neighbors voted. Pass `k=1`.": (
            lambda visits, seed: hits_by_folds(visits, seed, Scaled(KNNClassifier()))
        ),
        "The groups were not stratified. Pass `stratify=data.y`.": (
            lambda visits, seed: hits_by_folds(
                visits, seed, Scaled(KNNClassifier(1)), stratified=False
            )
        ),
    },
)
def familiar_faces(visits: int, seed: int) -> dict[str, int]:
    """With random folds, a visit finds another of the same patient. A new patient has none."""
    data = datasets.clinic(patients=300, visits=visits, seed=seed)
    by_patient = validation.group_folds(data.column("patient"), folds=5, stratify=data.y)
    hits = {}
    for name, folds in [("random", 5), ("by patient", by_patient)]:
        predicted = validation.cross_predict(Scaled(KNNClassifier(k=1)), data.X, data.y, folds)
        hits[name] = int(np.sum((data.y == "ill") & (predicted == "ill")))
    return hits


def shares_and_costs(rng: Rng, size: int) -> Case:
    m, k = 3 + 2 * size, 5 if size < 5 else 20
    shares = rng.integers(k + 1, size=m) / k
    y = np.where(rng.random(m) < 0.1 + 0.7 * shares, "ill", "well")
    return y, shares, int(rng.integers(1, 5)), int(rng.integers(1, 4))


def bills(y: Array, alarms: Bools, miss: int, false_alarm: int) -> Ints:
    """The cost of each row of `alarms`."""
    misses = np.sum(~alarms & (y == "ill"), axis=1)
    return miss * misses + false_alarm * np.sum(alarms & (y != "ill"), axis=1)


def least_bill(
    y: Array, shares: Floats, miss: int, false_alarm: int, thresholds: Any = None
) -> int:
    tried = np.append(shares, np.inf) if thresholds is None else np.asarray(thresholds)
    return int(bills(y, shares >= tried[:, None], miss, false_alarm).min())


@write_function(
    """
    `y` holds `"ill"` or `"well"` for each patient, and `shares` holds each one's share of the
    vote for "ill". An alarm is raised when a share is at least the threshold. Each miss costs
    `miss`, and each false alarm costs `false_alarm`. Return the least total cost that any
    threshold achieves. The threshold may be any number, so it is possible to raise an alarm for
    everyone, or for no one.
    """,
    difficulty="hard",
    cases=shares_and_costs,
    edge_cases=[
        (np.array(["well", "ill", "well"]), np.array([1.0, 0.2, 0.6]), 1, 3),
        (np.array(["ill", "well", "ill"]), np.array([0.0, 0.4, 0.8]), 5, 1),
        (np.array(["ill", "well", "well"]), np.array([0.4, 0.4, 0.0]), 3, 2),
    ],
    hints=[
        "The alarms change only where the threshold passes a share. So try each share.",
        "Try one more threshold, above all the shares, for raising no alarm at all.",
    ],
    mistakes={
        minor("Raising no alarm at all was never tried. Add a threshold above every share."): (
            lambda y, shares, miss, false_alarm: least_bill(y, shares, miss, false_alarm, shares)
        ),
        minor("An alarm for everyone was never tried. A share that equals the threshold counts."): (
            lambda y, shares, miss, false_alarm: least_bill(
                y, shares, miss, false_alarm, shares + 1e-9
            )
        ),
        "The two costs are swapped.": (
            lambda y, shares, miss, false_alarm: least_bill(y, shares, false_alarm, miss)
        ),
        "Only the threshold of the formula was tried. On given rows, another may be cheaper.": (
            lambda y, shares, miss, false_alarm: least_bill(
                y, shares, miss, false_alarm, [false_alarm / (false_alarm + miss)]
            )
        ),
        "The mistakes were counted, but not multiplied by their costs.": (
            lambda y, shares, miss, false_alarm: least_bill(y, shares, 1, 1)
        ),
    },
    off_limits=["validation.roc_curve"],
    rare_mistakes={
        "A grid of thresholds can pass over the best. Try each share, and one above them all.": (
            lambda y, shares, miss, false_alarm: least_bill(
                y, shares, miss, false_alarm, np.arange(11) / 10
            )
        ),
    },
)
def least_cost(y: Array, shares: Floats, miss: int, false_alarm: int) -> int:
    """The total cost of the misses and the false alarms, at the cheapest threshold."""
    totals = []
    for threshold in [*shares, np.inf]:
        alarm = shares >= threshold
        misses = np.sum((y == "ill") & ~alarm)
        false_alarms = np.sum((y == "well") & alarm)
        totals.append(miss * misses + false_alarm * false_alarms)
    return min(totals)
