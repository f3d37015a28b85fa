"""A student's source text, the places in it where a slip may be, and edits to it."""

import ast
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple


class Edit(NamedTuple):
    """Text to put in place of `code[start:end]`. Edits of one sort are also tried all together."""

    start: int
    end: int
    text: str
    sort: str = ""


class Code:
    """Source code, both as text and as a tree."""

    def __init__(self, text: str) -> None:
        self.text, self.tree = text, ast.parse(text)
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def nodes(self, *kinds: Any) -> list[Any]:
        """All the nodes of these kinds."""
        return [node for node in ast.walk(self.tree) if isinstance(node, kinds)]

    def span(self, node: Any) -> tuple[int, int]:
        """Where a node starts and ends in the text. The tree counts bytes, not characters."""
        start, end = (
            self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())
            for line, column in [
                (node.lineno, node.col_offset),
                (node.end_lineno, node.end_col_offset),
            ]
        )
        return start, end

    def instead(self, node: Any, template: str) -> Edit:
        """An edit that replaces a node. In the template, `…` stands for the node itself."""
        return Edit(*self.span(node), template.replace("…", f"({ast.unparse(node)})"), template)

    def edited(self, edits: Iterable[Edit]) -> str:
        """The text after the edits. One that overlaps another is passed over."""
        text, untouched = self.text, len(self.text)
        for edit in sorted(edits, reverse=True):
            if edit.end <= untouched:
                text, untouched = text[: edit.start] + edit.text + text[edit.end :], edit.start
        return text

    def line_at(self, place: int) -> str:
        """The line that holds a place in the text, without its indentation."""
        return self.lines[self.text.count("\n", 0, place)].strip()


def calls(code: Code, *names: str) -> list[ast.Call]:
    """The calls of functions or methods with these names."""
    return [node for node in code.nodes(ast.Call) if name_of(node) in names and subject_of(node)]


def name_of(node: ast.Call) -> str:
    """The last word of what is called: the `sum` of `np.sum(x)`."""
    return ast.unparse(node.func).rpartition(".")[2]


def subject_of(node: ast.Call) -> Any:
    """What a call works on: the x of `sum(x)`, `np.sum(x)` and `x.sum()`."""
    owner = getattr(node.func, "value", None)
    if owner and ast.unparse(owner).partition(".")[0] not in ("np", "numpy", "math"):
        return owner
    return node.args[0] if node.args else None


def results(code: Code) -> list[ast.expr]:
    """The expressions that are stored or returned, and the terms of sums and products."""
    stored = [node.value for node in code.nodes(ast.Assign, ast.AugAssign, ast.Return)]
    items = [node.elt for node in code.nodes(ast.ListComp, ast.GeneratorExp)]
    found = [*stored, *items, *(node.args[0] for node in calls(code, "append") if node.args)]
    found += code.nodes(ast.BinOp)
    return [node for node in dict.fromkeys(found) if node and not isinstance(node, ast.Constant)]


def operands(code: Code) -> list[ast.expr]:
    """Both sides of each calculation and comparison."""
    pairs = [(node.left, node.right) for node in code.nodes(ast.BinOp)]
    pairs += [(node.left, node.comparators[0]) for node in code.nodes(ast.Compare)]
    return [side for pair in pairs for side in pair if not isinstance(side, ast.Constant)]


def numbers(code: Code) -> list[Any]:
    """The numbers that are written out."""
    return [node for node in code.nodes(ast.Constant) if type(node.value) in (int, float)]


def positions(code: Code) -> list[ast.expr]:
    """The indexes, the ends of slices, and the arguments of `range`."""
    found = [node.slice for node in code.nodes(ast.Subscript)]
    found += [end for node in code.nodes(ast.Slice) for end in (node.lower, node.upper)]
    found += [argument for node in calls(code, "range", "arange") for argument in node.args]
    return [node for node in found if node and not isinstance(node, ast.Slice | ast.Tuple)]


def assigned(code: Code) -> list[ast.expr]:
    """The results of calls that get a name."""
    return [node.value for node in code.nodes(ast.Assign) if isinstance(node.value, ast.Call)]


def aliases(code: Code) -> list[ast.expr]:
    """The variables and slices that get a second name."""
    values = [node.value for node in code.nodes(ast.Assign)]
    return [node for node in values if isinstance(node, ast.Name | ast.Subscript)]


def variables(code: Code) -> list[str]:
    """The names of the parameters and of the local variables."""
    stored = [node.id for node in code.nodes(ast.Name) if isinstance(node.ctx, ast.Store)]
    return list(dict.fromkeys([*(node.arg for node in code.nodes(ast.arg)), *stored]))


def containers(code: Code) -> set[str]:
    """The variables that may have something put into them."""
    filled = [node.value for node in code.nodes(ast.Subscript) if isinstance(node.ctx, ast.Store)]
    filled += [subject_of(node) for node in calls(code, "append", "extend", "insert")]
    filled += [node.target for node in code.nodes(ast.AugAssign)]
    return {name.id for node in filled for name in ast.walk(node) if isinstance(name, ast.Name)}


def large_numbers(code: Code) -> list[ast.expr]:
    """The numbers that may be meant as larger than any other."""
    return [node for node in numbers(code) if node.value >= 10]


def starts(code: Code) -> list[ast.expr]:
    """The numbers that a variable is set to."""
    return [node.value for node in code.nodes(ast.Assign) if node.value in numbers(code)]


def counts(code: Code) -> list[ast.expr]:
    """The numbers that are written out, and the lengths."""
    return [*numbers(code), *calls(code, "len")]
