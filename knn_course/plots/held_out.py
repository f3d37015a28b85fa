"""Figures of what a model got wrong on rows that it had not seen."""

from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._support import checks
from .._support.types import Column
from ..study import Study
from ..validation import confusion_matrix
from . import style
from .curves import confusion, error_curve


def residuals(y: Column, predicted: Column, ax: Axes | None = None, name: str = "y") -> Axes:
    """Each miss, true minus predicted, against the prediction. `name` is the target's."""
    predicted = checks.quantities(predicted)
    misses = checks.quantities(y, len(predicted)) - predicted
    ax, crowded = style.axes(ax), len(misses) > 500
    size, alpha = (7, 0.3) if crowded else (20, 0.75)
    ax.scatter(predicted, misses, size, style.color(0), alpha=alpha, lw=0, label="examples")
    ax.axhline(0, color=style.GRAY, linestyle="--", label="no error")
    style.label_axes(ax, None, [f"predicted {name}", f"residual: true − predicted {name}"])
    ax.grid(alpha=0.25)
    style.legend(ax)
    return ax


def mistakes(study: Study, ax: Axes | None = None, name: str = "y") -> Axes:
    """A study's held-out rows: a confusion matrix for classes, or residuals for numbers."""
    if study.task == "classification":
        ax = confusion(confusion_matrix(study.truth, study.predicted), ax)
        style.label_axes(ax, None, [f"predicted {name}", f"true {name}"])
    else:
        ax = residuals(study.truth, study.predicted, ax, name)
    ax.set_title(style.plain(f"{name}: {len(study.truth):,} held-out rows"))
    return ax


def study_figures(study: Study, name: str = "y") -> dict[str, bytes]:
    """A study's two figures as PNG files, by name. They are drawn without opening a window."""
    figures = [Figure(figsize=(6.4, 4.8), layout="constrained") for _ in range(2)]
    title = style.plain(f"{name}: choosing k by cross-validation")
    error_curve(study.curve, figures[0].add_subplot()).set_title(title)
    mistakes(study, figures[1].add_subplot(), name)
    files = [BytesIO(), BytesIO()]
    for figure, file in zip(figures, files):
        figure.savefig(file, format="png", dpi=150)
    second = "confusion" if study.task == "classification" else "residuals"
    return {"error_curve": files[0].getvalue(), second: files[1].getvalue()}
