"""Finding the table among a file's rows: past any title, with or without a header.

A header gives itself away by not looking like the rows below it. It has words where they have
numbers, and its words do not come up again in their columns.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from ..._support.cells import MISSING
from .cells import is_number, is_word, word
from .errors import Option, TableError, listing
from .margins import cut_foot, cut_sides
from .raw_table import Grid, Row, gather, peek, ragged


class Body:
    """What the rows of a table are like, judging by a sample of them."""

    def __init__(self, sample: list[Row]) -> None:
        rows = [cells for _, cells in sample if not _is_comment(cells)] or [sample[0][1]]
        lengths = Counter(len(cells) for cells in rows if len(cells) > 1) or Counter([1])
        self.width = max(reversed(lengths), key=lengths.__getitem__)
        rows = [list(map(str.strip, cells)) for cells in rows if len(cells) == self.width]
        self.counts = [Counter(column) for column in zip(*rows)]
        heights = [len(rows) - counts[""] for counts in self.counts]
        least = max(heights, default=0) / 4  # notes beside the table fill less
        self.used = [j for j, height in enumerate(heights) if height >= least]
        lower = zip(*rows[len(rows) // 2 :][:: 1 + len(rows) // 100])
        self.numeric = {
            j for j, cells in enumerate(lower) if sum(map(is_number, cells)) > _words(cells)
        }

    def spans(self, cells: list[str]) -> bool:
        """Could these cells name the columns: do they reach across, and fill most of them?"""
        filled = [j for j, cell in enumerate(cells) if cell.strip()]
        reach = self.used[-1] < len(cells) and max(filled, default=0) < self.width
        return reach and len(filled) > len(self.used) / 2

    def evidence(self, cells: list[str]) -> tuple[int, int, int, int]:
        """A row's words and numbers in numeric columns; its new and known words in the others."""
        pairs = [(j, cell.strip()) for j, cell in enumerate(cells[: self.width])]
        over_numbers = [cell for j, cell in pairs if j in self.numeric]
        known = [
            self.counts[j][cell] > 1
            for j, cell in pairs
            if j not in self.numeric and cell not in MISSING and self._repeats(j)
        ]
        numbers = sum(map(is_number, over_numbers))
        return _words(over_numbers), numbers, known.count(False), known.count(True)

    def labels_rows(self) -> bool:
        """Does the first column hold a different name, or counting number, in each row?"""
        labels = self.counts[0]
        counting = "1" in labels and all(label.isdigit() for label in labels)
        return max(labels.values()) == 1 and (counting or 0 not in self.numeric)

    def _repeats(self, j: int) -> bool:
        """Does the column keep to a few values, so that a new one stands out?"""
        return len(self.counts[j]) <= 1 + self.counts[j].total() / 2


def find_table(rows: Iterator[Row], header: bool | None) -> Grid:
    """The table in these rows. If `header` is None, whether it has one is worked out."""
    sample, rows = peek(rows)
    if not sample:
        raise TableError("The file is empty.")
    body = Body(sample)
    top = [(line, _as_names(cells, body)) for line, cells in sample]
    at = None if header is False else _header_position(top, body, forced=bool(header))
    start = _past_title(sample, body) if at is None else _past_units(top, body, at)
    skipped = [line for i, (line, _) in enumerate(sample[:start]) if i != at]
    examples = _without_comments(islice(rows, start, None), body.width, skipped)
    names = [] if at is None else list(map(_name, top[at][1]))
    grid = Grid((names + [""] * body.width)[: body.width], *gather(examples, body.width))
    grid.notes.append("It has no header." if at is None else f"The header is line {top[at][0]}.")
    cut_sides(grid)
    skipped += cut_foot(grid)
    if skipped:
        lines = f"line{'s' * (len(skipped) > 1)} {listing(skipped)}"
        grid.notes.append(f"Skipped {lines}: titles, comments, units or totals.")
    return grid


def _header_position(top: list[Row], body: Body, forced: bool) -> int | None:
    """Which of the first rows is the header, if any is."""
    spanning = [i for i, (_, cells) in enumerate(top[:100]) if body.spans(cells)]
    if not spanning or not (forced or _is_header(*top[spanning[0]], body)):
        return None

    def merit(i: int) -> tuple[int, bool]:  # more names, and no empty line below
        return len(set(top[i][1]) - {""}), i + 1 < len(top) and top[i + 1][0] == top[i][0] + 1

    rivals = takewhile(lambda i: _is_heading(top[i][1], body), spanning[1:])
    return max([spanning[0], *rivals], key=merit)


def _is_header(line: int, cells: list[str], body: Body) -> bool:
    """Is the first full row a header? If the signs disagree, the user must say."""
    words, numbers, new, known = body.evidence(cells)
    labels = [cell for cell in cells if is_number(cell)]
    counting = len(labels) > 2 and labels == [str(j) for j in range(len(labels))]
    if counting and not known and any(seen[cell] == 1 for seen, cell in zip(body.counts, cells)):
        return True  # the names that pandas gives to columns that have none
    if words > numbers and (words > 1 or not known):
        return True
    if not (words or numbers or known) and (new or not body.numeric):
        return True
    if not words and (known >= new or (known and numbers)):
        return False
    raise TableError(
        f"Cannot tell whether line {line} is a header or an example: {listing(cells)}. Say which ",
        *["with ", Option("header", True), " or ", Option("header", False), "."],
    )


def _is_heading(cells: list[str], body: Body) -> bool:
    """Is the row surely no example, having only words where examples have numbers?"""
    words, numbers, _, known = body.evidence(cells)
    return words > 1 and not numbers and not known


def _past_units(top: list[Row], body: Body, header: int) -> int:
    """Where the examples start: below the header, and below a row of units if there is one."""
    return header + 1 + any(_is_heading(cells, body) for _, cells in top[header + 1 : header + 2])


def _past_title(sample: list[Row], body: Body) -> int:
    """Where the examples start if there is no header. Only what is surely a title is passed."""
    for i, (line, cells) in enumerate(sample[:-1]):
        filled = [cell.strip() for cell in cells if cell.strip()]
        apart = len(cells) != body.width and sample[i + 1][0] > line + 1
        short = len(filled) <= len(body.used) / 2 or apart
        if _is_comment(cells) or (short and is_word(filled[0]) and not body.evidence(cells)[3]):
            continue
        if len(cells) != body.width:
            advice = " If it is no part of the table, use "
            raise TableError(ragged(line, cells, body.width), advice, Option("skip", line), ".")
        return i
    return len(sample) - 1


def _as_names(cells: list[str], body: Body) -> list[str]:
    """A row as a header would mean it. NumPy starts one with #; R names no row labels."""
    cells = [cell.strip() for cell in cells]
    if cells[0] == "#" and len(cells) == body.width + 1:
        return cells[1:]
    one_short = len(cells) == body.width - 1 > 1 and body.width - 1 in body.used
    if one_short and all(map(is_word, cells)) and body.labels_rows():
        return ["", *cells]
    return [cells[0].removeprefix("# "), *cells[1:]]


def _name(cell: str) -> str:
    """A header's cell on one line, and without any single quotation marks around it."""
    name = " ".join(word(cell).split())
    return name[1:-1] if name.startswith("'") and name.endswith("'") else name


def _is_comment(cells: list[str]) -> bool:
    return cells[0] == "#" or cells[0].startswith(("# ", "##", "```"))


def _without_comments(rows: Iterator[Row], width: int, skipped: list[int]) -> Iterator[Row]:
    """The rows, less any comment that has not the shape of one. Its line joins `skipped`."""
    for row in rows:
        if len(row[1]) != width and _is_comment(row[1]):
            skipped.append(row[0])
        else:
            yield row


def _words(cells: list[str] | tuple[str, ...]) -> int:
    return sum(map(is_word, cells))
