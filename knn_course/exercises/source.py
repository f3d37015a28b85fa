"""The code of an exercise's stub and of its key, both made from the solution's own source."""

import ast
import inspect
import sys
import textwrap
from types import ModuleType
from typing import Any

from .definition import Exercise, Function
from .outcomes import leaves
from .text import literal
from .variants import Cases, Question


def stub(variant: Cases | Question) -> str:
    """The code that the student starts from."""
    exercise = variant.exercise
    if isinstance(variant, Cases):
        about = inspect.getdoc(exercise.solution)
        docstring = [textwrap.indent(f'"""{about}"""', "    ")] if about else []
        todo = "    raise NotImplementedError  # put your code in place of this line"
        return "\n".join([_header(exercise.solution, exercise.name), *docstring, todo])
    if variant.parts:
        parts = [f"    {literal(part)}: ...," for part in variant.parts]
        return "\n".join([f"{exercise.name} = {{", *parts, "}"])
    what = "a letter, in quotation marks," if exercise.kind == "choice" else "your answer"
    return f"{exercise.name} = ...  # put {what} in place of the dots"


def key(variant: Cases | Question) -> str:
    """Code that answers the exercise in full, and needs nothing from the definition's file."""
    exercise = variant.exercise
    if isinstance(variant, Cases):
        return _standalone(exercise.solution, exercise.name)
    if exercise.kind != "experiment":
        return f"{exercise.name} = {literal(variant.answer, exercise.decimals + 1)}"
    code = _standalone(exercise.solution, f"run_{exercise.name}")
    return f"{code}\n\n\n{last_line(exercise, variant.given)}"


def last_line(exercise: Exercise, given: dict[str, Any]) -> str:
    """The line of an experiment's key that runs it with these settings."""
    names = [name for name in inspect.signature(exercise.solution).parameters if name in given]
    arguments = ", ".join(f"{name}={literal(given[name])}" for name in names)
    return f"{exercise.name} = run_{exercise.name}({arguments})"


def has_fractions(variant: Question) -> bool:
    """Will the student need to be told how to round?"""
    return any(isinstance(leaf, float) for leaf in leaves(variant.answer))


def _parsed(function: Function) -> tuple[ast.FunctionDef, list[str]]:
    source = textwrap.dedent(inspect.getsource(function))
    node = ast.parse(source).body[0]
    if not isinstance(node, ast.FunctionDef):
        raise ValueError(f"A solution and its helpers must be written with def: {source.strip()}")
    return node, source.splitlines()


def _header(function: Function, name: str) -> str:
    """The `def` line, without annotations."""
    arguments = _parsed(function)[0].args
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {name}({ast.unparse(arguments)}):"


def _standalone(function: Function, name: str) -> str:
    """A function's source, after the imports, constants and helpers that it uses."""
    imports, definitions, seen = {"import numpy as np"}, [], {function.__name__}

    def add(function: Function, name: str) -> None:
        node, lines = _parsed(function)
        body = [part for statement in node.body for part in ast.walk(statement)]
        used = {part.id for part in body if isinstance(part, ast.Name)}
        outer = (used & function.__globals__.keys()) - {*function.__code__.co_varnames}
        for word in sorted(outer - {*function.__code__.co_cellvars}):
            if word in seen:
                continue
            seen.add(word)
            value = function.__globals__[word]
            value = value.solution if isinstance(value, Exercise) else value
            if inspect.isfunction(value) and _is_private(value, function):
                add(value, word)
            elif isinstance(value, ModuleType) or callable(value):
                imports.add(_import(word, value))
            else:
                definitions.append(f"{word} = {literal(value)}")
        first = node.body[0].lineno - 1
        body_lines = lines[first:] if first >= node.lineno else ["    " + ast.unparse(node.body[0])]
        definitions.append("\n".join([_header(function, name), *body_lines]))

    add(function, name)
    return "\n\n\n".join(["\n".join(sorted(imports, key=lambda s: (s[0] == "f", s))), *definitions])


def _is_private(helper: Function, user: Function) -> bool:
    """Is the helper part of a definition, so that a key must spell it out?"""
    return helper.__globals__ is user.__globals__ or ".exercises.bank" in helper.__module__


def _import(word: str, value: Any) -> str:
    """The statement that binds the word to a module, or to a function or class of one."""
    if isinstance(value, ModuleType):
        home, _, name = value.__name__.rpartition(".")
    else:
        path = getattr(value, "__module__", None) or type(value).__module__
        parts = path.split(".")
        homes = [parts[0], "knn_course.distances", ".".join(parts[:2]), path]
        found = [(h, n) for h in homes for n, v in vars(sys.modules[h]).items() if v is value]
        if not found:
            raise ValueError(f"A key cannot import {word}; make it inside the solution.")
        home, name = found[0]
    return f"from {home} " * bool(home) + f"import {name}" + f" as {word}" * (name != word)
