"""A notebook's code, cut into top-level statements, so that each can fail by itself.

IPython's magics are dropped. A syntax error costs only the statement that it is in.
"""

import ast
import dis
import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

MAX_REPAIRS = 100  # in one cell
RUNS_ITS_BODY = re.compile(r"\s*%%(time|capture|prun)\b")
TIMED = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+")
MAGIC = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[%!?]|[\w.]+\?\??\s*$)")
OPENS = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
DEFINES = re.compile(r"(?:def\s+(\w+)|(\w+)\s*[=\[])")
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
FILLS = ("append", "appendleft", "extend", "insert", "add", "update", "setdefault", "fill")


@dataclass
class Statement:
    """A statement and the names that it sets; or the syntax error that stands in its place."""

    cell: int
    node: ast.stmt | None
    binds: list[str]
    error: str = ""


def statements_of(cell: int, text: str) -> list[Statement]:
    """The statements of one cell, in order.

    >>> [(s.binds, s.error) for s in statements_of(1, "%time a = 1\\nb = 2 +\\nc = 3")]
    [(['b'], 'SyntaxError: invalid syntax, at `b = 2 +`'), (['a'], ''), (['c'], '')]
    """
    if text.lstrip().startswith("%%") and not RUNS_ITS_BODY.match(text):
        return []
    lines, broken = re.split(r"\r\n?|\n", text), []
    indent = re.match(r"[ \t]*", next(filter(str.strip, lines), ""))[0]  # type: ignore[index]
    lines = [line.removeprefix(indent) for line in lines]  # as IPython forgives it
    for _ in range(MAX_REPAIRS):
        try:
            body = ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            broken += _repair(cell, lines, error)
        except (ValueError, RecursionError, MemoryError):
            break
        else:
            return broken + [Statement(cell, node, sorted(set(_bound(node)))) for node in body]
    return [*broken[:1], Statement(cell, None, [], "SyntaxError: this cell is not Python")]


def _repair(cell: int, lines: list[str], error: SyntaxError) -> list[Statement]:
    """Blank out the magic or the statement that is at fault, and report the latter."""
    earlier = re.search(r"(?<!detected) on line (\d+)", error.msg)
    at = min(int(earlier[1]) if earlier else error.lineno or 1, len(lines)) - 1
    if TIMED.match(lines[at]):
        lines[at] = TIMED.sub(r"\1", lines[at])
        return []
    if magic := MAGIC.match(lines[at]):
        lines[at] = magic[1] + "pass"
        return []
    start = next((i for i in range(at, -1, -1) if OPENS.match(lines[i])), 0)
    end = next((i for i in range(at + 1, len(lines)) if OPENS.match(lines[i])), len(lines))
    defined = DEFINES.match(lines[start])
    message = f"{type(error).__name__}: {error.msg}, at `{lines[at].strip()[:200]}`"
    lines[start:end] = [""] * (end - start)
    return [Statement(cell, None, [defined[1] or defined[2]] if defined else [], message)]


def _bound(node: ast.AST) -> Iterator[str]:
    """The global names that a statement sets, or sets a part of."""
    if isinstance(node, SCOPES):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(getattr(node, "ctx", None), ast.Store) and not hasattr(node, "elts"):
        while isinstance(node, ast.Subscript | ast.Attribute | ast.Starred):
            node = node.value
        yield from [node.id] if isinstance(node, ast.Name) else []
    elif not isinstance(node, ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def filled(node: ast.AST) -> Iterator[str]:
    """The names whose lists, sets or dicts a statement seems to add to.

    >>> list(filled(ast.parse("found['a'].append(gaps.max())")))
    ['found']
    """
    if isinstance(node, ast.Attribute) and node.attr in FILLS:
        owner = node.value
        while isinstance(owner, ast.Subscript | ast.Attribute):
            owner = owner.value
        yield from [owner.id] if isinstance(owner, ast.Name) else []
    for child in () if isinstance(node, SCOPES) else ast.iter_child_nodes(node):
        yield from filled(child)


def names_read(code: CodeType) -> set[str]:
    """The global names that compiled code reads, unless it has first set them itself.

    >>> sorted(names_read(compile("for i in rows: total += sum(k * i for k in ks)", "", "exec")))
    ['ks', 'rows', 'sum', 'total']
    """
    read, own = set[str](), set[str]()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            own.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            read |= {step.argval} - own
        elif isinstance(step.argval, CodeType):
            read |= names_read(step.argval) - own
    return read


def is_stub(node: ast.stmt | None) -> bool:
    """Is this an answer as it was handed out?"""
    if isinstance(node, ast.FunctionDef):
        body = node.body[ast.get_docstring(node) is not None :]
        return [ast.unparse(line) for line in body] == ["raise NotImplementedError"]
    if isinstance(node, ast.Assign):
        values = node.value.values if isinstance(node.value, ast.Dict) else [node.value]
        return bool(values) and all(getattr(value, "value", None) is ... for value in values)
    return False
