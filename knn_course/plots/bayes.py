"""Figures of the least possible error, and of how near to it the neighbors come."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import voronoi
from .._support import checks
from .._support.types import Box, Column, Floats, Table
from ..bayes_error import Mixture, Simulation, cover_hart_bound, true_error
from . import style
from .curves import lines
from .regions import decision_surface


def bayes_overlap(mixture: Mixture, model: Any = None, ax: Axes | None = None) -> Axes:
    """The lecture's "Bayes Optimal error": the classes' densities, with the error as an area.

    Given a fitted model, the error that it adds is hatched on top.
    """
    x = feature_line(mixture)
    joint = mixture.joint(x[:, None])
    series = {f"class {c}": heights for c, heights in zip(mixture.classes_, joint.T)}
    ax = lines(x, series, ax, ("x", "P(class) × p(x | class)"))
    lost = joint.sum(axis=1) - joint.max(axis=1)
    label = f"Bayes error: {mixture.bayes_error():.3f}"
    ax.fill_between(x, lost, color=style.GRAY, alpha=0.4, linewidth=0, label=label)
    if model is not None:
        passed_over = model.predict(x[:, None])[:, None] != mixture.classes_
        wrong = (joint * passed_over).sum(axis=1)
        look: dict[str, Any] = {"facecolor": "none", "edgecolor": style.color(4), "hatch": "////"}
        label = f"added by the model: {np.trapezoid(wrong - lost, x):.3f}"
        ax.fill_between(x, lost, wrong, linewidth=0, label=label, **look)
    for i, cut in enumerate(_changes(x, joint.argmax(axis=1))):
        ax.axvline(cut, color="black", linestyle=":", label="_" if i else "Bayes boundary")
    ax.set_ylim(0, 1.3 * max(joint.max(), lost.max()))
    style.legend(ax, loc="upper right")
    return ax


def against_bayes(
    models: Mapping[str, Any],
    mixture: Mixture,
    X: Table,
    y: Column,
    axes: Sequence[Axes] | None = None,
    box: Box | None = None,
) -> list[Axes]:
    """Each named model's decision surface and true error, with the Bayes boundary over it."""
    _require_features(mixture, 2)
    box = voronoi.checked_box(box, voronoi.plane_points(X))
    x1, x2 = np.meshgrid(np.linspace(*box[:2], 200), np.linspace(*box[2:], 200))
    chances = mixture.predict_proba(np.column_stack([x1.ravel(), x2.ravel()]))
    runner_up, best = np.sort(np.pad(chances, [(0, 0), (1, 0)]), axis=1)[:, -2:].T
    axes = style.several(axes, len(models), size=(3.9, 3.8))
    for ax, (title, model) in zip(axes, models.items()):
        model = style.fitted(model, X, y)
        decision_surface(model, X, y, ax, box=box, resolution=300, classes=mixture.classes_)
        for chance in chances.T:  # a class's region ends where its lead over its best rival is 0
            lead = chance - np.where(chance == best, runner_up, best)
            ax.contour(x1, x2, lead.reshape(x1.shape), [0], colors="black", linewidths=1.2)
        ax.plot([], [], color="black", linewidth=1.2, label="Bayes boundary")
        ax.set_title(f"{style.plain(title)}: error {true_error(model, mixture, 50_000):.2f}")
    style.shared_legend(axes)
    return axes


def cover_hart_bounds(
    mixtures: Mapping[str, Mixture] | None = None, classes: int = 2, ax: Axes | None = None
) -> Axes:
    """The region in which the limit of 1-NN must lie, and where named mixtures lie in it."""
    bayes = np.linspace(0, 1 - 1 / checks.whole_number(classes, "classes", least=2), 200)
    bound = [cover_hart_bound(each, classes) for each in bayes]
    series = {f"bound for {classes} classes": bound, "2 R*": 2 * bayes, "R*": bayes}
    ax = lines(bayes, series, ax, ("Bayes error R*", "error of 1-NN in the limit"))
    ax.fill_between(bayes, bayes, bound, color=style.tint(0), linewidth=0)
    for i, (name, mixture) in enumerate((mixtures or {}).items()):
        point = mixture.bayes_error(), mixture.one_nn_limit()
        ax.plot(*point, style.marker(i), color="black", label=style.plain(name))
    ax.set_ylim(0, min(1, 1.2 * bayes[-1]))
    style.legend(ax, loc="lower right")
    return ax


def approach_to_limit(
    simulations: Mapping[str, Simulation], mixture: Mixture, ax: Axes | None = None
) -> Axes:
    """Simulated errors against m, with bars of two standard errors, over what theory expects."""
    ax = style.axes(ax, size=(8.4, 4.2))  # with room for the legend
    bayes = mixture.bayes_error()
    bound = cover_hart_bound(bayes, len(mixture.classes_))
    ax.axhspan(bayes, bound, color=style.GRAY, alpha=0.15, lw=0, label="Cover–Hart range for 1-NN")
    ax.axhline(mixture.one_nn_limit(), color=style.GRAY, linestyle=":", label="limit of 1-NN")
    ax.axhline(bayes, color="black", linewidth=1, label="Bayes error")
    for i, (name, run) in enumerate(simulations.items()):
        look: dict[str, Any] = {"color": style.color(i), "marker": style.marker(i), "capsize": 3}
        ax.errorbar(run.ms, run.mean, 2 * run.standard_error, label=style.plain(name), **look)
    ax.set(xscale="log", xlabel="training examples m", ylabel="error rate (± 2 standard errors)")
    style.legend_beside(ax)
    return ax


def feature_line(mixture: Mixture) -> Floats:
    """Closely spaced values of a mixture's only feature, across all of its clouds."""
    _require_features(mixture, 1)
    centers, reach = mixture.centers[:, 0], 3.7 * mixture.sds
    return np.linspace((centers - reach).min(), (centers + reach).max(), 2001)


def _changes(x: Floats, values: Any) -> Floats:
    """The places, midway between steps of x, at which the values change."""
    return ((x[1:] + x[:-1]) / 2)[values[1:] != values[:-1]]


def _require_features(mixture: Mixture, n: int) -> None:
    if (given := mixture.centers.shape[1]) != n:
        raise ValueError(f"This figure needs a mixture with {n} feature(s), but it has {given}.")
