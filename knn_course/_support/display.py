"""Tables and source code that read well in a terminal and in a notebook."""

import inspect
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from .checks import is_missing

MAX_ROWS = 40  # a longer table shows its two ends


def show(cell: Any) -> str:
    """A cell as text on one line, with numbers cut to a length that a reader can take in."""
    if is_missing(cell):
        return "?"
    if isinstance(cell, float | np.floating):
        return f"{cell:.0f}" if 1e4 <= abs(float(cell)) < 1e12 else f"{cell:.4g}"
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(cell))


class TextTable:
    """Rows under a header, with an optional line of text above and below.

    >>> TextTable(["k", "error"], [[1, 0.04], [15, 1 / 75]])
     k    error
     1     0.04
    15  0.01333
    """

    def __init__(
        self, header: Sequence[Any], rows: Iterable[Iterable[Any]], above: str = "", below: str = ""
    ) -> None:
        self.header, self.rows = list(header), [list(row) for row in rows]
        self.above, self.below = above, below

    def _cells(self) -> list[list[str]]:
        rows, end = self.rows, MAX_ROWS // 4
        if len(rows) > MAX_ROWS:
            rows = [*rows[:end], ["..."] * len(self.header), *rows[-end:]]
        return [[show(cell) for cell in row] for row in [self.header, *rows]]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in cells]
        return "\n".join(line for line in [self.above, *lines, self.below] if line)

    def _repr_html_(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        header, *body = self._cells()
        above, below = (
            f"<p>{escape(text)}</p>" if text else "" for text in (self.above, self.below)
        )
        rows = "".join(row(cells, "td") for cells in body)
        table = f"<table><thead>{row(header, 'th')}</thead><tbody>{rows}</tbody></table>"
        # These classes keep MathJax from reading the text between two dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{above}{table}{below}</div>'


class Tabular:
    """A result that shows itself as the table that its `table` method makes."""

    def table(self) -> TextTable:
        """This result, laid out for reading."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


class Source:
    """The real source of functions, methods or classes, for a lesson to show."""

    def __init__(self, *objects: Any) -> None:
        self.text = "\n\n".join(textwrap.dedent(inspect.getsource(item)) for item in objects)

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.text}```"
