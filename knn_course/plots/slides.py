"""The lessons' figures as files, for slides.

No figure is defined here. A lesson's own cells are run, and whatever they show is caught.
"""

import contextlib
import io
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt

SKIPPED = {"interactive", "exercise"}  # tags of the cells that wait for a person
DPI = 200


def lesson_figures(lesson: Path, format: str = "png") -> dict[str, bytes]:
    """Each figure that a notebook shows, under a file name such as 04_choosing_k_08_error_bars.png.

    The cells run in this process, in a temporary folder, so the notebook must be one you trust.
    Matplotlib is switched to its Agg backend, which opens no windows.
    """
    plt.switch_backend("Agg")
    files: dict[str, bytes] = {}
    names: dict[str, Any] = {"__name__": "__main__"}
    cells, already_open = list(_code_cells(lesson)), set(plt.get_fignums())

    def show() -> None:
        for number in sorted(set(plt.get_fignums()) - already_open):
            figure, file = plt.figure(number), io.BytesIO()
            figure.savefig(file, format=format, dpi=DPI, bbox_inches="tight")
            plt.close(figure)
            files[f"{lesson.stem}_{len(files) + 1:02}_{_slug(heading)}.{format}"] = file.getvalue()

    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(io.StringIO()),
        patch.object(plt, "show", show),
    ):
        for heading, code in cells:
            try:
                exec(compile(code, lesson.name, "exec"), names)
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise ValueError(f'{lesson.name} failed under "{heading}". {cause}') from error
            show()  # a notebook also shows what a cell leaves open
    return files


def _code_cells(lesson: Path) -> Iterator[tuple[str, str]]:
    """The code of each cell that is to be run, after the heading that it stands under."""
    heading = ""
    for cell in json.loads(lesson.read_text(encoding="utf-8"))["cells"]:
        text = "".join(cell["source"])
        if SKIPPED & set(cell["metadata"].get("tags", [])):
            continue
        if cell["cell_type"] == "markdown":
            heading = [heading, *re.findall(r"^#+ +(.+)", text, re.MULTILINE)][-1]
        elif cell["cell_type"] == "code":
            yield heading, text


def _slug(heading: str) -> str:
    """A heading as part of a file name.

    >>> _slug("The winner's score: 1/d or $k$-NN?")
    'the_winners_score_1_d_or_k_nn'
    """
    return "_".join(re.findall(r"[a-z0-9]+", heading.lower().replace("'", "")))
