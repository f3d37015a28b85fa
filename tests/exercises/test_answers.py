"""The keys of the lessons from 5 on against the package, which reaches each answer by another road.

Tables are read back from the statement where they can be, since that is all a student sees.
"""

import re

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from knn_course import (
    KDTree,
    KNNRegressor,
    OneNN,
    attention,
    costs,
    curse_of_dimensionality,
    datasets,
    distances,
    editing,
    feature_selection,
    indexes,
    nearest,
    projections,
    study,
    tree_trace,
    validation,
)
from knn_course._support.space import Space
from knn_course.bayes_error import Mixture, cover_hart_bound, simulate
from knn_course.case_based import CaseBase, Ordered
from knn_course.case_based.adaptation import Linear
from knn_course.density import Histogram, KernelDensity, KNNDensity
from knn_course.distances import euclidean
from knn_course.documents import TfIdf
from knn_course.exercises import check, find
from knn_course.exercises.variants import variant
from knn_course.kdtree import Node
from knn_course.local_regression import LocalRegression, Tricube
from knn_course.weighting import Gaussian

FUNCTIONS, BY_HAND = {}, {}


def answers(registry):
    return lambda function: registry.setdefault(function.__name__, function)


def columns(table):
    """The columns of a Markdown table, as numbers where they are."""
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]
    return [np.array([number_or_word(cell) for cell in column]) for column in zip(*rows)]


def number_or_word(cell):
    try:
        return float(cell)
    except ValueError:
        return None if cell == "?" else cell


@answers(FUNCTIONS)
def inverse_weighted_mean(X, y, q):
    return KNNRegressor(k=None, weights="inverse").fit(X, y).predict([q])[0]


@answers(FUNCTIONS)
def select_forward(X, y, count):
    return feature_selection.forward(OneNN(), X, y, count, folds=len(y))


@answers(FUNCTIONS)
def wilson_rule(X, y, k):
    return editing.wilson(X, y, k)


@answers(FUNCTIONS)
def guess_from_codes(squares, codes):
    """A query at the origin, and pieces of one feature whose centers lie at those distances."""
    centers = np.sqrt(squares)
    X = np.column_stack([own[code] for own, code in zip(centers, codes.T)])
    index = indexes.CodeIndex(Space(X, euclidean), list(centers[:, :, None]), shortlist=1)
    return index.guesses(np.zeros(len(squares)))


@answers(FUNCTIONS)
def distance_to_box(q, low, high):
    return tree_trace.trace(KDTree([low, high]), q).steps[0].to_box


@answers(FUNCTIONS)
def area_by_pairs(positives, negatives):
    y = np.repeat([1, 0], [len(positives), len(negatives)])
    return validation.roc_curve(y, np.append(positives, negatives)).area


@answers(FUNCTIONS)
def least_cost(y, shares, miss, false_alarm):
    if len(set(y)) == 1:
        return 0
    return validation.roc_curve(y, shares, "ill").cost(miss, false_alarm).min()


@answers(FUNCTIONS)
def best_matches(X, q, k):
    return nearest(X, [q], k, "cosine")[1][0]


@answers(FUNCTIONS)
def tricube_weights(d, span):
    return Tricube(span)(d)


@answers(FUNCTIONS)
def tf_idf_distance(train, a, b):
    return TfIdf().fit([" ".join(words) for words in train])(" ".join(a), " ".join(b))


@answers(FUNCTIONS)
def adapt_and_average(problem, cases, solutions, slopes):
    names = list("abcdef")[: len(problem)]
    base = CaseBase(names, cases, solutions)
    return base.reuse(problem, len(cases), Linear(dict(zip(names, slopes)))).solution


@answers(FUNCTIONS)
def log_kernel_density(X, q, h):
    return KernelDensity(h).fit(X).score_samples([q])[0]


@answers(FUNCTIONS)
def turn_the_ruler(X, ruler, turns):
    pca = projections.PCA().fit(X)  # each turn multiplies each component by its variance
    end = (pca.directions_ @ ruler * pca.spreads_ ** (2 * turns)) @ pca.directions_
    return end / np.linalg.norm(end)


@answers(FUNCTIONS)
def soft_score(Z, y):
    return projections.soft_accuracy(np.eye(Z.shape[1]), Z, y)[0]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_package_passes_as_an_answer(name):
    check(name, FUNCTIONS[name], strict=True)


def test_nearest_over_farthest_is_the_concentration():
    X = curse_of_dimensionality.uniform_points(5, 30)
    assert find("nearest_over_farthest")(X) == pytest.approx(
        curse_of_dimensionality.concentration(5, 30)
    )


def test_the_limit_of_knn_is_what_a_simulation_finds():
    fruit = Mixture([[0], [0]], ["apple", "pear"], weights=[0.8, 0.2])
    assert find("limit_of_knn")(0.8, 1) == pytest.approx(fruit.one_nn_limit())
    run = simulate(fruit, ms=[2000], k=3)
    assert find("limit_of_knn")(0.8, 3) == pytest.approx(run.mean[0], abs=4 * run.standard_error[0])


def test_a_line_is_read_as_read_table_reads_it(tmp_path):
    lines = ["7,5;none;180;apple", "-0,5;red, spotted;?;pear", "3;;12,25;pear"]
    (tmp_path / "t.csv").write_text("\n".join(["width;spots;weight;fruit", *lines]))
    data = datasets.read_table(tmp_path / "t.csv")
    rows = [[None if cell != cell else cell for cell in row] for row in data.X.tolist()]
    assert [find("read_line")(line)[:-1] for line in lines] == rows


@answers(BY_HAND)
def two_weighted_means(examples, q, C, **_):
    x, y = columns(examples)
    weights = {"inverse": "inverse", "gaussian": Gaussian(C)}
    models = {name: KNNRegressor(None, weights=w) for name, w in weights.items()}
    return {name: f.fit(x[:, None], y).predict([[q]])[0] for name, f in models.items()}


@answers(BY_HAND)
def errors_in_the_limit(world, **_):
    _, shares, *chances = columns(world)
    weights = (shares * np.array(chances)).T.ravel() + 1e-12
    mixture = Mixture([[0]] * 3 + [[100]] * 3, list("abcabc"), weights=weights)
    least = mixture.bayes_error()
    return {"bayes": least, "1-NN": mixture.one_nn_limit(), "bound": cover_hart_bound(least, 3)}


@answers(BY_HAND)
def relief_by_hand(plants, **_):
    _, spots, shelf, y = columns(plants)
    return dict(
        zip(["spots", "shelf"], feature_selection.relief_weights(np.c_[spots, shelf], y, 1))
    )


@answers(BY_HAND)
def shrink_grow_condense(examples, **_):
    _, x, y = columns(examples)
    rules = editing.shrink, editing.grow, editing.condense
    return {rule.__name__: sorted(rule(x[:, None], y)) for rule in rules}


@answers(BY_HAND)
def search_the_tree(X, q, split1, split2, split3, **_):
    def node(rows, splits):
        halves = [node(half, rest) for half, rest in zip(np.split(rows, 2), splits[1:])]
        box = X[rows].min(axis=0), X[rows].max(axis=0)
        return Node(rows, *box, tuple(halves), int(len(rows) < 8), splits[0])

    tree = KDTree(X)  # it would split the widest feature, so impose the stated layout
    tree.root = node(np.arange(8), [split1, [split2, [0], [0]], [split3, [0], [0]]])
    steps = tree_trace.trace(tree, q).steps
    assert steps[-1].best[0] == pairwise_distances([q], X).argmin()
    return {"leaves": [s.node for s in steps if s.action == "measure"], "row": steps[-1].best[0]}


@answers(BY_HAND)
def probe_two_cells(x, centers, q, **_):
    index = indexes.ListIndex(Space(x[:, None], euclidean), centers[:, None], probes=2)
    return index.quality([[q]], 4)._asdict()


@answers(BY_HAND)
def walk_with_a_beam(graph, **_):
    _, d, links = columns(graph)
    index = indexes.GraphIndex(Space(d[:, None], euclidean), links=1, starts=[0], beam=2)
    index.links = [list(map(int, re.findall(r"\b(?<!\.)\d", str(cell)))) for cell in links]
    steps = index.trace([0])
    return {"visited": [step.visited for step in steps[1:]], "row": steps[-1].beam[0]}


@answers(BY_HAND)
def local_line(examples, q, **_):
    x, y, w = columns(examples)
    flat, line = (
        LocalRegression(lambda d: w + 0 * d, degree).fit(x[:, None], y).predict([[q], [q + 1]])
        for degree in (0, 1)
    )
    return {"degree 0": flat[0], "slope": line[1] - line[0], "degree 1": line[0]}


@answers(BY_HAND)
def similar_cars(cars, weight, **_):
    *cases, car = zip(*(column.tolist() for column in columns(cars)[1:]))
    base = CaseBase(
        ["lights", "starter", "volts", "fuel"],
        cases,
        list("abc"),
        weights={"starter": weight},
        similarities={"lights": Ordered(["off", "dim", "bright"])},
    )
    return {f"case {match.number}": match.similarity for match in base.retrieve(car, k=3)}


@answers(BY_HAND)
def three_densities(examples, q, width, h, **_):
    _, x = columns(examples)
    models = {"histogram": Histogram(width), "kernel": KernelDensity(h), "k-NN": KNNDensity(3)}
    return {name: model.fit(x[:, None]).density([[q]])[0] for name, model in models.items()}


@answers(BY_HAND)
def baseline_errors(trees, **_):
    part, kinds, heights = columns(trees)
    train, test = part == "training", part == "test"
    misses = heights[test] - study.constant_guess(heights[train], classes=False)
    wrong = kinds[test] != study.constant_guess(kinds[train], classes=True)
    return {"kind": wrong.mean(), "height": np.sqrt(np.mean(misses**2))}


@answers(BY_HAND)
def along_the_rulers(a, b, first, second, wide, narrow):
    arms = np.sqrt(3 / 2) * np.array([first, second]) * [[wide], [narrow]]
    X = np.vstack([arms, -arms])  # four rows with just these directions and spreads
    ways = {"PCA(1)": projections.PCA(1), "Mahalanobis": projections.Whiten()}
    return {name: pairwise_distances(w.fit(X).transform([a, b]))[0, 1] for name, w in ways.items()}


@answers(BY_HAND)
def count_the_alarms(patients, threshold, **_):
    shares, y = columns(patients)
    called = np.where(shares >= threshold, "ill", "well")
    return {
        "recall": validation.recall(y, called, "ill"),
        "precision": validation.precision(y, called, "ill"),
        "balanced error": validation.balanced_error(y, called),
    }


@answers(BY_HAND)
def enough_votes(miss, false_alarm, k):
    model = costs.KNNWithCosts(k, {True: miss, False: false_alarm})
    alarms = [model.fit([[0]] * k, np.arange(k) < votes).predict([[0]])[0] for votes in range(k)]
    return {"threshold": costs.threshold(miss, false_alarm), "votes": alarms.index(True)}


@answers(BY_HAND)
def angle_and_gap(u, v):
    gap = distances.euclidean(u / np.linalg.norm(u), v / np.linalg.norm(v))
    return {"cosine": 1 - distances.cosine(u, v), "distance": gap}


@answers(BY_HAND)
def attention_by_hand(query, keys, values, T, **_):
    (weights,) = attention.attend([query], keys, np.eye(3), T)
    return {
        "largest weight": weights.max(),
        "output": attention.attend([query], keys, values, T)[0],
    }


@pytest.mark.parametrize("name", BY_HAND)
def test_the_package_agrees_with_the_worked_key(name):
    for seed in range(10):
        asked = variant(find(name), seed)
        for part, value in BY_HAND[name](**asked.given).items():
            assert asked.answer[part] == pytest.approx(value, abs=1e-6)
