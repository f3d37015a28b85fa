"""Figures of case-based reasoning: its cycle, why cases match, how they adapt, what is learned."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from .._support import checks
from ..case_based.cases import History, Proposal
from . import style
from .curves import lines

STEPS = {
    "1. Retrieve\nthe most similar cases": (0, 1),
    "2. Reuse\ntheir solutions": (1, 1),
    "3. Revise\nif the proposal fails": (1, 0),
    "4. Retain\nthe solved problem": (0, 0),
}


def case_cycle(ax: Axes | None = None) -> Axes:
    """A diagram of the four steps, with what each one hands to the next."""
    ax = style.axes(ax, size=(7, 2.8))
    frame = {"boxstyle": "round,pad=0.6", "facecolor": style.tint(0), "edgecolor": style.color(0)}
    boxes = [ax.text(x, y, s, ha="center", va="center", bbox=frame) for s, (x, y) in STEPS.items()]
    for start, end in zip(boxes, boxes[1:] + boxes[:1]):
        arrow = {"arrowstyle": "-|>", "color": style.GRAY, "patchA": start, "patchB": end}
        arrow |= {"shrinkA": 10, "shrinkB": 10}
        ax.annotate("", end.get_position(), start.get_position(), arrowprops=arrow)
    ax.text(0.5, 1.06, "old cases", ha="center")
    ax.text(1.03, 0.5, "a proposal", va="center")
    ax.text(0.5, 0.06, "a new case", ha="center")
    ax.text(0.03, 0.5, "a larger case base,\nfor the next problem", va="center")
    ax.set(xlim=(-0.35, 1.35), ylim=(-0.3, 1.3))
    ax.set_axis_off()
    return ax


def case_similarities(proposal: Proposal, ax: Axes | None = None) -> Axes:
    """How similar each retrieved case is to the problem, in each attribute that was answered."""
    matches, names = proposal.matches, list(proposal.matches[0].scores)
    size = (min(5 + 0.35 * len(names), 14), min(2 + 0.3 * len(matches), 12))
    ax = style.axes(ax, size=size)
    scores = [list(match.scores.values()) for match in matches]
    grid = ax.pcolormesh(scores, cmap="Blues", vmin=0, vmax=1, edgecolors="lightgray", lw=0.5)
    answers = [f"{style.plain(name)} = {style.plain(proposal.problem[name])}" for name in names]
    cases = [f"{m.number}: {style.plain(m.case.solution)} ({m.similarity:.2f})" for m in matches]
    ax.set_xticks(np.arange(len(names)) + 0.5, answers, rotation=45, ha="right", size="small")
    ax.set_yticks(np.arange(len(matches)) + 0.5, cases, size="small")
    ax.set(xlabel="the problem's answers", ylabel="case", ylim=(len(matches), 0))
    ax.figure.colorbar(grid, ax=ax, label="similarity")
    return ax


def case_learning(
    histories: Mapping[str, History], axes: Sequence[Axes] | None = None, window: int = 100
) -> list[Axes]:
    """Accuracy on the latest `window` problems, and the cases stored, as problems arrive."""
    lengths = {len(history.right) for history in histories.values()}
    if len(lengths) != 1:
        raise ValueError("Give one or more histories, all of the same number of problems.")
    seen, window = np.arange(1, lengths.pop() + 1), checks.whole_number(window, "window")
    recent = {
        name: 100 * np.convolve(history.right, np.ones(window))[: len(seen)] / seen.clip(max=window)
        for name, history in histories.items()
    }
    stored = {name: history.stored for name, history in histories.items()}
    axes = style.several(axes, 2, size=(5, 3.6))
    lines(seen, recent, axes[0], ("problems seen", f"right, of the latest {window} (%)"))
    lines(seen, stored, axes[1], ("problems seen", "cases stored"))
    style.shared_legend(axes)
    return axes


def case_adaptation(
    proposal: Proposal,
    attribute: str,
    ax: Axes | None = None,
    names: style.Names = None,
    truth: float | None = None,
) -> Axes:
    """Each retrieved case's number, carried from its own value of an attribute to the problem's."""
    here = checks.choice(attribute, proposal.problem, "attribute")
    ax = style.axes(ax)
    known = [
        (match.case.problem[attribute], match.case.solution, suggestion)
        for match, suggestion in zip(proposal.matches, proposal.suggestions)
        if attribute in match.case.problem
    ]
    there, old, new = checks.floats(known, "The attribute and the solutions").reshape(-1, 3).T
    for x, before, after in zip(there, old, new):
        ax.annotate("", (here, after), (x, before), arrowprops={"arrowstyle": "->", "color": "0.6"})
    ax.scatter(there, old, color=style.color(0), marker="o", label="retrieved cases", zorder=4)
    ax.scatter([here] * len(new), new, color=style.color(1), marker="s", label="adapted", zorder=4)
    ax.axhline(proposal.solution, color=style.color(1), linestyle="--", label="proposal")
    if truth is not None:
        ax.scatter(here, truth, color="black", marker="*", s=170, label="truth", zorder=5)
    style.label_axes(ax, None, names, default=(attribute, "solution"))
    style.legend_beside(ax)
    return ax
