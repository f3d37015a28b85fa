"""Which texts mean "no value" in which column."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ..._support.cells import MISSING
from .columns import filled, holds_numbers
from .errors import Option
from .raw_table import Grid
from .roles import position, several

Texts = str | float | Iterable[str | float]
Missing = Texts | Mapping[Any, Texts]  # for all columns, or by column with None for all
NINES = re.compile(r"-?99+([.,]0*)?")  # such as -999, which is nobody's class


def markers(grid: Grid, missing: Missing, goal: int | None, form: str) -> list[set[str]]:
    """The markers of each column: the usual ones, the user's general ones, and its own."""
    given: dict[Any, Any] = dict(missing) if isinstance(missing, Mapping) else {None: missing}
    general = set(map(str, several(given.pop(None, ()))))
    found = [_usual(grid, j, form) for j in range(len(grid.names))]
    for column, texts in given.items():
        found[position(column, grid.names)].update(map(str, several(texts)))
    for j, own in enumerate(found):
        own |= _sparing_classes(grid, j, own, general) if general and j == goal else general
    return found


def _usual(grid: Grid, j: int, form: str) -> set[str]:
    """Among words that are known to be categories, NA is North America."""
    if form == "arff":
        return {"?"}
    text = grid.columns[j]
    if grid.kinds.get(j) == "nominal" and not holds_numbers(text[filled(text, MISSING)]):
        return {"", "?"}
    return set(MISSING)


def _sparing_classes(grid: Grid, goal: int, own: set[str], general: set[str]) -> set[str]:
    """The general markers, less the commonest if the target would be left with one class."""
    text = grid.columns[goal]
    counts = Counter(text[filled(text, own)].tolist())
    lacking = max(0, 2 - len(counts.keys() - general))
    hit = [cell for cell, _ in counts.most_common() if cell in general]
    spared = [cell for cell in hit if not NINES.fullmatch(cell)][:lacking]
    for cell in spared:
        grid.notes.append(f"In the target, {cell!r} is not missing: that would leave one class.")
    if lost := [cell for cell in hit if cell not in spared]:
        other = Option("missing", {grid.names[0 if goal else -1]: lost})
        advice = f"To mark other columns only, name them, as in {other.both_ways()}."
        grid.notes.append(f"The marker {lost[0]!r} also applies to the target. {advice}")
    return general - set(spared)
