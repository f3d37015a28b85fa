"""Small changes to a student's code, each of which would undo a slip. `trials` tries them.

The slips come in order, from the most specific to the most general, since the first that can be
undone is the one that gets named. In a change, `_np` is NumPy, however the student imported it.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import permutations, product
from typing import Any

from .. import slips
from .code import (
    Code,
    Edit,
    aliases,
    assigned,
    calls,
    containers,
    counts,
    large_numbers,
    name_of,
    numbers,
    operands,
    positions,
    results,
    starts,
    subject_of,
    variables,
)
from .moves import early_return, indentation, misplaced_start

REDUCTIONS = {"sum", "mean", "min", "max", "amin", "amax", "argmin", "argmax", "std", "ptp", "norm"}


Rule = Callable[[Code], Iterable[Edit]]


def suggestions(code: Code) -> Iterator[tuple[str, list[list[Edit]]]]:
    """Each slip, and the changes that might undo it: in one place, or wherever it is repeated."""
    for slip, rule in RULES:
        edits = list(rule(code))
        by_sort = defaultdict(list)
        for edit in edits:
            by_sort[edit.sort].append(edit)
        repeated = [same for sort, same in by_sort.items() if sort and len(same) > 1]
        yield slip, [[edit] for edit in edits] + repeated


def rewriting(pattern: str, *replacements: str) -> Rule:
    """The rule that replaces a piece of text."""
    return lambda code: (
        Edit(*match.span(), match.expand(replacement), replacement)
        for match, replacement in product(re.finditer(pattern, code.text), replacements)
    )


def swapping(*groups: str) -> Rule:
    """The rule that takes one word or operator of a group for another."""

    def alone(word: str) -> str:
        beside = r"\w" if word[0].isalpha() else r"[-+*/<>=!]"
        return f"(?<!{beside}){re.escape(word)}(?!{beside})"

    pairs = [pair for group in groups for pair in permutations(group.split(), 2)]
    return lambda code: (edit for old, new in pairs for edit in rewriting(alone(old), new)(code))


def wrapping(find: Callable[[Code], Iterable[Any]], *templates: str) -> Rule:
    """The rule that puts something around each of some expressions."""
    return lambda code: (code.instead(*pair) for pair in product(find(code), templates))


def unwrapping(*names: str) -> Rule:
    """The rule that takes away a call of one of these functions or methods."""
    return lambda code: (
        code.instead(node, f"({ast.unparse(subject_of(node))})")._replace(sort="unwrapped")
        for node in calls(code, *names)
    )


def _along(node: ast.Call, axis: int | None) -> str:
    home = "_np.linalg" if name_of(node) == "norm" else "_np"
    return f"{home}.{name_of(node)}({ast.unparse(subject_of(node))}, axis={axis})"


def _axis_of(node: ast.Call) -> ast.expr | None:
    after_subject = node.args[1:] if subject_of(node) in node.args else node.args
    named = [keyword.value for keyword in node.keywords if keyword.arg == "axis"]
    return next(iter(named + after_subject), None)


def no_axis(code: Code) -> Iterator[Edit]:
    """A reduction that has no axis gets one."""
    for node, axis in product(calls(code, *REDUCTIONS), [0, -1]):
        if _axis_of(node) is None and not isinstance(node.func, ast.Name):
            yield code.instead(node, _along(node, axis))._replace(sort=str(axis))


def wrong_axis(code: Code) -> Iterator[Edit]:
    """A reduction runs along another axis, or along all of them."""
    for node, axis in product(calls(code, *REDUCTIONS, "sort", "argsort"), [0, 1, 2, None]):
        is_builtin = isinstance(node.func, ast.Name)
        if (_axis_of(node) is None) == is_builtin:
            yield code.instead(node, _along(node, axis))._replace(sort=str(axis))


def own_neighbor(code: Code) -> Iterator[Edit]:
    """The least of some values gives way to the second least."""
    for node in calls(code, "min", "argmin"):
        order = "sort" if name_of(node) == "min" else "argsort"
        values = ast.unparse(subject_of(node))
        yield code.instead(node, f"_np.{order}({values}, axis=-1).T[1]")


def subset(code: Code) -> Iterator[Edit]:
    """An array is cut down to the rows that another was cut down to, before it is indexed."""
    lookups = [node for node in code.nodes(ast.Subscript) if isinstance(node.value, ast.Name)]
    selections = dict.fromkeys(ast.unparse(node.slice) for node in lookups)
    for node, rows in product(lookups, selections):
        yield code.instead(node.value, f"…[{rows}]")


def parentheses(code: Code) -> Iterator[Edit]:
    """Of two operations that follow each other, the other one is done first."""
    for outer in code.nodes(ast.BinOp):
        if isinstance(inner := outer.left, ast.BinOp):
            first = ast.BinOp(inner.right, outer.op, outer.right)
            yield code.instead(outer, f"({ast.unparse(ast.BinOp(inner.left, inner.op, first))})")
        if isinstance(inner := outer.right, ast.BinOp):
            first = ast.BinOp(outer.left, outer.op, inner.left)
            yield code.instead(outer, f"({ast.unparse(ast.BinOp(first, inner.op, inner.right))})")


def late_power(code: Code) -> Iterator[Edit]:
    """The power of a sum becomes the sum of powers."""
    for node in code.nodes(ast.BinOp):
        if isinstance(node.op, ast.Pow) and node.left in calls(code, "sum", "mean"):
            terms = f"({ast.unparse(subject_of(node.left))}) ** {ast.unparse(node.right)}"
            yield code.instead(node, f"_np.{name_of(node.left)}({terms}, axis=-1)")


def reversed_operands(code: Code) -> Iterator[Edit]:
    """The two sides of a difference or a quotient trade places."""
    for node in code.nodes(ast.BinOp):
        if isinstance(node.op, ast.Sub | ast.Div):
            yield code.instead(node, f"({ast.unparse(ast.BinOp(node.right, node.op, node.left))})")


def shifted_slice(code: Code) -> Iterator[Edit]:
    """Both ends of a slice move by one."""
    for node, step in product(code.nodes(ast.Slice), [1, -1]):
        if node.upper:
            lower = ast.unparse(node.lower) if node.lower else "0"
            yield code.instead(node, f"{lower} + {step} : {ast.unparse(node.upper)} + {step}")


def wrong_name(code: Code) -> Iterator[Edit]:
    """Another of the function's own variables stands in the place of one.

    A list must never be put into itself, since NumPy would fill the memory in unpacking it. So a
    container is tried only in a `return`.
    """
    tools = {node.func for node in code.nodes(ast.Call)}
    returned = {node for statement in code.nodes(ast.Return) for node in ast.walk(statement)}
    risky = containers(code)
    for node, other in product(code.nodes(ast.Name), variables(code)):
        is_read = isinstance(node.ctx, ast.Load) and node not in tools and node.id != "np"
        is_safe = other not in risky or node in returned
        if is_read and is_safe and node.id != other:
            yield code.instead(node, other)._replace(sort=f"{node.id} {other}")


def fixed_number(code: Code) -> Iterator[Edit]:
    """One of the function's parameters stands in the place of a number."""
    for node, parameter in product(numbers(code), code.nodes(ast.arg)):
        yield code.instead(node, parameter.arg)._replace(sort=f"{node.value} {parameter.arg}")


def bare_position(code: Code) -> Iterator[Edit]:
    """The position of the least or the greatest is looked up in one of the function's variables."""
    for node, name in product(calls(code, "argmin", "argmax", "index"), variables(code)):
        yield code.instead(node, f"_np.asarray({name})[…]")


OFF_BY_ONE = "A position or a count is off by one. Python counts from 0, and stops before the end."
RULES: list[tuple[str, Rule]] = [
    # These change no value. A later change might bring them about by the way, and get the blame.
    ("A second name for an array is no copy of it. Use `.copy()`.", wrapping(aliases, "….copy()")),
    (
        "An array of whole numbers drops the fractions that are stored in it. Use `dtype=float`.",
        wrapping(assigned, "_np.array(…, dtype=float)"),
    ),
    (
        "An array of text cuts off the longer words that are stored in it. Use a list.",
        rewriting(r"dtype *= *str\b", "dtype=object"),
    ),
    # These change values.
    (slips.CARET, rewriting(r"\^", "**")),
    (slips.HALVED, rewriting(r"\*\* *1 */ *(\w+)", r"**(1/\1)")),
    ("`*` multiplies. A power is written `**`.", rewriting(r"(?<!\*)\* *([23])\b", r"**\1")),
    (slips.EARLY_RETURN, early_return),
    (slips.NO_AXIS, no_axis),
    ("The wrong axis is reduced. `axis=0` runs down, and `axis=1` along a row.", wrong_axis),
    (slips.TUPLE, wrapping(lambda code: calls(code, "where", "nonzero"), "…[0]")),
    (slips.FINITE, wrapping(large_numbers, "_np.inf")),
    ("The starting value is wrong. A least starts from `np.inf`.", wrapping(starts, "_np.inf")),
    (slips.ROUNDED, unwrapping("round", "around")),
    ("The fraction is cut off, leaving a whole number.", unwrapping("int", "floor", "astype")),
    ("`//` cuts off the fraction. `/` keeps it.", rewriting("//", "/")),
    ("The least and the greatest are mixed up.", swapping("min max", "argmin argmax")),
    ("The lesser and the greater are mixed up.", swapping("minimum maximum")),
    (
        "A value and its position are mixed up. The functions with `arg` give positions.",
        swapping("min argmin", "max argmax", "sort argsort"),
    ),
    ("A sum and an average are mixed up.", swapping("sum mean", "mean median")),
    ("That is another logarithm. The natural one is `np.log`.", swapping("log log2", "log log10")),
    ("It must be rounded the other way.", rewriting(r"\b(np\.|math\.)?(round|ceil)\b", "int")),
    ("The logic of a condition is wrong.", swapping("any all", "and or", "& |")),
    (
        "`x == a or b` does not compare x with b. Write `x == a or x == b`.",
        rewriting(r"(\w+) *== *(\S+) or ", r"\1 == \2 or \1 == "),
    ),
    ("A comparison is the wrong way around.", swapping("< >", "<= >=", "== !=", "< >=", "> <=")),
    ("A comparison treats equal values wrongly.", swapping("< <=", "> >=")),
    ("`=` replaces the total so far. `+=` adds to it.", rewriting(r"(?<= )=\+?(?= ?[^=])", "+=")),
    ("A line is indented wrongly, so it runs too often or too seldom.", indentation),
    ("A variable gets its starting value in the wrong place: once, or anew.", misplaced_start),
    (slips.COLUMN, wrapping(operands, "_np.ravel(…)")),
    ("The shapes do not line up. One side needs `[:, None]`.", wrapping(operands, "…[:, None]")),
    (slips.SUBSET, subset),
    ("The power is taken after the sum. Each term needs its own.", late_power),
    (slips.NO_ROOT, wrapping(results, "_np.sqrt(…)")),
    (slips.EXTRA_ROOT, unwrapping("sqrt")),
    ("Gaps of opposite sign cancel. They must be squared.", wrapping(results, "(… ** 2)")),
    ("Sorting the values loses their positions.", unwrapping("sort", "sorted")),
    ("Taking the absolute value loses a sign that matters here.", unwrapping("abs")),
    ("The two sides of a difference or a quotient are swapped.", reversed_operands),
    ("Parentheses are missing or misplaced, so the steps run in another order.", parentheses),
    ("A sign is wrong.", swapping("+ -", "+= -=")),
    ("The minus sign is missing from an exponent.", rewriting(r"\bexp\((?!-)", "exp(-")),
    ("Multiplying and dividing are mixed up.", swapping("* /")),
    ("A fixed number stands where a parameter belongs.", fixed_number),
    ("That is a position. Look up the item that stands there.", bare_position),
    ("The wrong variable is used.", wrong_name),
    ("Each row is its own nearest neighbor, at distance 0. Leave it out.", own_neighbor),
    (OFF_BY_ONE, shifted_slice),
    (OFF_BY_ONE, wrapping(positions, "(… + 1)", "(… - 1)")),
    (
        "A number is off by one.",
        wrapping(counts, "(… + 1)", "(… - 1)"),
    ),
]
