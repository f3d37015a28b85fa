"""Changes that move whole statements: into a block, out of one, or to the start of a loop."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .code import Code, Edit


def early_return(code: Code) -> Iterator[Edit]:
    """A loop's closing `return` moves out of the loop."""
    for last, edit in _moved_out(code, ast.For, ast.While):
        if isinstance(last, ast.Return):
            yield edit


def indentation(code: Code) -> Iterator[Edit]:
    """Statements move out of the end of a block, or into it."""
    yield from (edit for _, edit in _moved_out(code, ast.For, ast.While, ast.If))
    for block in _blocks(code):
        for i, before in enumerate(block):
            if isinstance(before, ast.For | ast.While | ast.If):
                for end in range(i + 2, len(block) + 1):
                    yield _indented(code, block[i + 1 : end], like=before.body[0])


def misplaced_start(code: Code) -> Iterator[Edit]:
    """The assignments before a loop move to the start of its body, or one there moves before it."""
    for block in _blocks(code):
        for i, loop in enumerate(block):
            if not isinstance(loop, ast.For):
                continue
            head = code.lines[loop.lineno - 1]
            for before in range(i):
                starts = [each for each in block[before:i] if isinstance(each, ast.Assign)]
                for moved in filter(None, [starts, starts[:1]]):
                    copies = [_indented(code, [each], like=loop.body[0]).text for each in moved]
                    start = code.starts[loop.lineno - 1]
                    yield Edit(start, start + len(head), "\n".join([head, *copies]))
            for inside, following in pairwise(loop.body):
                if isinstance(inside, ast.Assign):
                    start, cut = code.starts[loop.lineno - 1], code.starts[inside.lineno - 1]
                    text = _indented(code, [inside], like=loop).text + "\n" + code.text[start:cut]
                    yield Edit(start, code.starts[following.lineno - 1], text)


def _blocks(code: Code) -> Iterator[list[Any]]:
    for node in code.nodes(ast.FunctionDef, ast.For, ast.While, ast.If):
        yield from filter(None, [node.body, getattr(node, "orelse", [])])


def _indented(code: Code, statements: list[Any], like: ast.stmt) -> Edit:
    """An edit that indents some statements as far as another."""
    first, last = statements[0], statements[-1]
    text = textwrap.dedent("\n".join(code.lines[first.lineno - 1 : last.end_lineno]))
    margin = code.lines[like.lineno - 1][: like.col_offset]
    end = code.starts[last.end_lineno] - 1
    return Edit(code.starts[first.lineno - 1], end, textwrap.indent(text, margin))


def _moved_out(code: Code, *kinds: Any) -> Iterator[tuple[Any, Edit]]:
    """The last statements of each block of these kinds, moved to stand after it."""
    for node in code.nodes(*kinds):
        for count in range(1, len(node.body)):
            yield node.body[-1], _indented(code, node.body[-count:], like=node)
