"""Exercises for lesson 6: the Bayes error, and how near to it neighbors come."""

import math
from typing import Any

import numpy as np

from ... import bayes_error
from ..._support.types import Floats
from .. import Case, Given, Rng, Worked, by_hand, experiment, table, write_function
from ._draws import TREES, seed


def two_clouds(share: float) -> bayes_error.Mixture:
    return bayes_error.Mixture([[-1], [1]], ["a", "b"], weights=[share, 1 - share])


def errors_in(world: bayes_error.Mixture, seed: int, repeats: int = 4) -> dict[str, float]:
    errors = {"bayes": world.bayes_error()}
    for name, k in [("k=1", 1), ("k=sqrt(m)", 10)]:
        errors[name] = bayes_error.simulate(world, [100], k, repeats, seed=seed).mean[0]
    return errors


@experiment(
    r"""
    Make a `Mixture` with one feature and two clouds: first class a around $-1$, with the weight
    {{share}}, then class b around $+1$, with the rest. Report its Bayes error. Then use `simulate`
    with `ms=[100]`, `repeats=4` and `seed={{seed}}`, and report the mean error for $k = 1$ and for
    $k = \sqrt{m}$.
    """,
    difficulty="easy",
    decimals=3,
    given=lambda rng: {"share": int(rng.integers(60, 81)) / 100, "seed": seed(rng)},
    hints=[
        '`Mixture([[-1], [1]], ["a", "b"], weights=[..., ...])` has `.bayes_error()`.',
        "`simulate(...).mean` has one error for each m. Pass `k=square_root` for the second run.",
    ],
    mistakes={
        "The two classes were equally common. Pass their `weights`.": (
            lambda seed: errors_in(two_clouds(0.5), seed)
        ),
        "That is the limit of 1-NN. The Bayes error is lower.": lambda share: {
            "bayes": two_clouds(share).one_nn_limit()
        },
    },
    shares=["bayes", "k=1", "k=sqrt(m)"],
    rare_mistakes={
        "The two weights were swapped. Class a has the given one.": lambda share, seed: errors_in(
            two_clouds(1 - share), seed
        ),
        "`repeats` was left at its default.": lambda share, seed: errors_in(
            two_clouds(share), seed, repeats=20
        ),
    },
    reminder="`Mixture`, `simulate` and `square_root` are in `knn_course.bayes_error`.",
)
def toward_bayes(share: float, seed: int) -> dict[str, float]:
    """One neighbor copies the strays. Ten outvote them, and come close to the Bayes error."""
    world = bayes_error.Mixture([[-1], [1]], ["a", "b"], weights=[share, 1 - share])
    one = bayes_error.simulate(world, ms=[100], k=1, repeats=4, seed=seed)
    ten = bayes_error.simulate(world, ms=[100], k=10, repeats=4, seed=seed)
    return {"bayes": world.bayes_error(), "k=1": one.mean[0], "k=sqrt(m)": ten.mean[0]}


def two_places(rng: Rng) -> Given:
    share = rng.choice([2, 3, 4, 6, 7, 8])
    shares, P = np.array([share, 10 - share]) / 10, rng.multinomial(10, [0.6, 0.3, 0.1], 2) / 10
    P[1] = P[1, ::-1]
    columns: dict[str, Any] = {"$x$": ["valley", "hill"], "share of all trees": shares}
    chances: dict[str, Any] = {f"P({tree} given $x$)": column for tree, column in zip(TREES, P.T)}
    return {"shares": shares, "P": P, "world": table({**columns, **chances})}


def limits(shares: Floats, P: Floats) -> dict[str, float]:
    least, one_nn = shares @ (1 - P.max(axis=1)), shares @ (1 - np.sum(P**2, axis=1))
    return {"bayes": least, "1-NN": one_nn, "bound": least * (2 - 3 / 2 * least)}


@by_hand(
    """
    A tree's only feature $x$ is where it grows, and there are three classes. Find the Bayes error,
    the error of 1-NN in the limit of many examples, and the tight Cover–Hart upper bound on that
    limit.

    {{world}}
    """,
    difficulty="medium",
    decimals=3,
    given=two_places,
    hints=[
        "At each place, the best guess errs by 1 - max P, and 1-NN by 1 - the sum of P².",
        "Weigh the two places by their shares. The bound is R* (2 - c R* / (c - 1)).",
    ],
    mistakes={
        "The two places counted equally. Weigh each by its share of the trees.": (
            lambda P: limits(np.array([0.5, 0.5]), P)
        ),
        "The places were pooled. The classifier sees x, so find its error at each place first.": (
            lambda shares, P: limits(np.ones(1), shares[None] @ P)
        ),
        "That is the chance that 1-NN is right.": lambda shares, P: {
            "1-NN": 1 - limits(shares, P)["1-NN"]
        },
        "That is twice the Bayes error. The tight bound is lower.": lambda shares, P: {
            "bound": 2 * limits(shares, P)["bayes"]
        },
        "That is the bound for two classes. Here c = 3.": lambda shares, P: {
            "bound": 2 * (least := limits(shares, P)["bayes"]) * (1 - least)
        },
    },
    shares=["bayes", "1-NN", "bound"],
    rare_mistakes={
        "The two places' errors were added. Weigh each by its share of the trees.": lambda P: (
            limits(np.ones(2), P)
        ),
        "The bound is a formula in the Bayes error, not in 1-NN's.": (
            lambda shares, P: {"bound": (error := limits(shares, P)["1-NN"]) * (2 - 3 / 2 * error)}
        ),
        "2R(1 - R) is 1-NN's error for two classes only.": (
            lambda shares, P: {"1-NN": shares @ (2 * P.max(axis=1) * (1 - P.max(axis=1)))}
        ),
        "The Bayes rule errs on all the classes but the likeliest, not only on the rarest.": (
            lambda shares, P: {"bayes": shares @ P.min(axis=1)}
        ),
        "The two shares were swapped.": (lambda shares, P: limits(shares[::-1], P)),
    },
)
def errors_in_the_limit(shares: Floats, P: Floats) -> Worked:
    errors = {"1 - max P": 1 - P.max(axis=1), "1 - sum of P²": 1 - np.sum(P**2, axis=1)}
    yield table({"x": ["valley", "hill"], "share": shares, **errors})
    yield "Weigh the last two columns by the shares: these are the Bayes error and 1-NN's limit."
    least = limits(shares, P)["bayes"]
    yield f"With c = 3, the bound is {least:.2f} × (2 - 1.5 × {least:.2f})."
    return limits(shares, P)


def a_place(rng: Rng, size: int) -> Case:
    steps = 20 if size < 5 else 1000
    return int(rng.integers(1, steps)) / steps, [1, 3, 3, 5, 7, 9, 13, 21][size - 1]


def wrong_if(p: float, says_apple: float) -> float:
    return p * (1 - says_apple) + (1 - p) * says_apple


def majority(p: float, k: int, ways: Any = math.comb) -> float:
    return sum(ways(k, j) * p**j * (1 - p) ** (k - j) for j in range(k // 2 + 1, k + 1))


@write_function(
    """
    At some $x$, a fruit is an apple with chance `p`, and otherwise a pear. In the limit of many
    examples, the query and its `k` neighbors all get their labels independently, with these
    chances. Return the chance that the neighbors' majority differs from the query. `k` is odd.
    """,
    difficulty="hard",
    cases=a_place,
    edge_cases=[(0.0, 11), (1.0, 11)],
    hints=[
        "Exactly j of k are apples with chance `math.comb(k, j) * p**j * (1 - p)**(k - j)`.",
        "Find the chance v that apples win. An apple then errs by 1 - v, and a pear by v.",
    ],
    mistakes={
        "That is the chance of electing the rarer class. The query's own label is random too.": (
            lambda p, k: majority(min(p, 1 - p), k)
        ),
        "That is the chance that pears win. The query may be either fruit.": (
            lambda p, k: 1 - majority(p, k)
        ),
        "Each count of apples can come about in many orders. Multiply by `math.comb(k, j)`.": (
            lambda p, k: wrong_if(p, majority(p, k, ways=lambda *_: 1))
        ),
        "Only the narrowest majority was counted. Add the larger ones.": lambda p, k: wrong_if(
            p, majority(p, k, ways=lambda k, j: math.comb(k, j) * (j == k // 2 + 1))
        ),
    },
    off_limits=["bayes_error"],
    rare_mistakes={
        "That is the chance that apples win. The query may be either fruit.": majority,
        "Only the errors on apples were counted. The query may be a pear too.": lambda p, k: (
            p * (1 - majority(p, k))
        ),
        "Only the errors on pears were counted. The query may be an apple too.": lambda p, k: (
            (1 - p) * majority(p, k)
        ),
        "That is the error of one neighbor. All k vote.": lambda p, k: 2 * p * (1 - p),
        "Each count of apples can come about in `math.comb(k, j)` orders, not in one.": (
            lambda p, k: (
                p * majority(1 - p, k, lambda *_: 1) + (1 - p) * majority(p, k, lambda *_: 1)
            )
        ),
    },
)
def limit_of_knn(p: float, k: int) -> float:
    """The error of k-NN in the limit, at a place where one of two classes has the chance p."""
    winning = range(k // 2 + 1, k + 1)
    says_apple = sum(math.comb(k, j) * p**j * (1 - p) ** (k - j) for j in winning)
    return p * (1 - says_apple) + (1 - p) * says_apple
