"""The program inside the sandbox. It runs a student's code, one request at a time.

Requests and replies are lines of JSON. It never sees an expected value or a score, and nothing
that it says is trusted. When a request runs out of time or memory, it simply ends.
"""

import __future__

import ast
import base64
import json
import linecache
import os
import pickle
import signal
import sys
import warnings
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict
from types import ModuleType
from typing import Any

import numpy as np

from ... import exercises
from ...exercises.outcomes import Outcome, call
from ...exercises.parts import parts_of
from .borrowing import ANY, FOR_STUDENTS, SOLUTIONS, Watch, imports_solutions, resolve
from .rebinding import History
from .statements import Statement, filled, is_stub, names_read, statements_of

OUT_OF_MEMORY = 86  # an exit status
MAX_STATEMENTS = 5000
ECHO = "echo"
DEFINITIONS = (ast.FunctionDef, ast.Import, ast.ImportFrom)


class Notebook:
    """The student's names, and for each name the parts of the package that went into it."""

    def __init__(self) -> None:
        for name in FOR_STUDENTS:
            setattr(exercises, name, _nothing)
        quiet = dict.fromkeys([*FOR_STUDENTS, "display"], _nothing)
        self.names: dict[str, Any] = {"__name__": "__main__", "np": np, **quiet}
        self.sources: dict[str, set[str]] = defaultdict(set)
        self.statements: list[Statement] = []

    def read(
        self, cells: dict[str, str], off_limits: list[str], functions: list[str]
    ) -> list[dict[str, Any]]:
        """Cut the cells into statements, and describe them. No student's code has run yet."""
        self.off_limits, self.history = resolve(off_limits), History(self.names, functions)
        for number, text in cells.items():
            linecache.cache[f"cell {number}"] = (len(text), None, text.splitlines(True), "")
            self.statements += statements_of(int(number), text)
        return [
            {
                "cell": s.cell,
                "binds": s.binds,
                "error": s.error,
                "stub": is_stub(s.node),
                "defines": isinstance(s.node, DEFINITIONS),
            }
            for s in self.statements[:MAX_STATEMENTS]
        ]

    def run(self, index: int) -> dict[str, str]:
        """Run one statement. A stray copy of a stub does not undo an answer."""
        statement, error, missing = self.statements[index], "", ""
        node = statement.node
        if node is None or (is_stub(node) and self.names.keys() >= {*statement.binds}):
            return {"error": "", "missing": ""}
        watch, read = Watch(self.off_limits), set[str]()
        try:
            lazy = __future__.annotations.compiler_flag
            code = compile(ast.Module([node], []), f"cell {statement.cell}", "exec", lazy)
            read = names_read(code)
            with self.history.noting(), warnings.catch_warnings(action="ignore"), watch:
                exec(code, self.names)
        except MemoryError:
            raise
        except BaseException as raised:
            error = f"{type(raised).__name__}: {raised}"[:500]
            missing = raised.name or "" if isinstance(raised, NameError) else ""
        self._trace(node, statement.binds, read, watch.used)
        return {"error": error, "missing": missing}

    def _trace(self, node: ast.stmt, binds: list[str], read: set[str], used: set[str]) -> None:
        """What a statement sets or adds to comes from all that it called, and all that it read."""
        used = used.union(*(self.sources[name] for name in read))
        if isinstance(node, DEFINITIONS):  # what it calls is watched when it runs
            used &= {SOLUTIONS}
        used |= {SOLUTIONS} if imports_solutions(node) else set()
        for name in binds:
            self.sources[name] = set() if name in FOR_STUDENTS else used
            self.history.reads[name] = read
        for name in filled(node):
            if not isinstance(self.names.get(name), ModuleType):  # np.append adds nothing to np
                self.sources[name] = used

    def value(self, name: str, parts: list[str]) -> dict[str, Any]:
        """A reported value, part by part."""
        outcomes = parts_of(self.names[name], parts) if name in self.names else []
        return _reply(outcomes, self.sources[name])

    def function(self, name: str, cases: str, moment: int | None) -> dict[str, Any]:
        """What a function gives for each case, with its names as they are or as they once were."""
        with self.history.rewound(name, moment):
            return self._tried(name, cases) | {"earlier": len(self.history.earlier[name])}

    def _tried(self, name: str, cases: str) -> dict[str, Any]:
        """Only the grader's own cases come as a pickle."""
        outcomes, used, echoes = [], self.sources[name] & {SOLUTIONS}, 0
        for case in pickle.loads(base64.b64decode(cases)) if name in self.names else []:
            with Watch(self.off_limits, case) as watch:
                outcomes.append(call(self.names[name], case))
            if outcomes[-1].error == "MemoryError":
                raise MemoryError
            used, echoes = used | watch.used, echoes + watch.echoes(outcomes[-1].value)
        return _reply(outcomes, used - {ANY} | ({ECHO} if echoes > 0.75 * len(outcomes) else set()))


def _reply(outcomes: list[Outcome], used: set[str]) -> dict[str, Any]:
    return {"outcomes": list(map(asdict, outcomes)), "used": sorted(used)}


def _nothing(*_: Any, **__: Any) -> None:
    """Stands in for `check` and the like, whose verdicts nobody would read."""


def main(seconds: float, megabytes: int) -> None:
    """Serve requests until there are no more. The student's own input and output go nowhere."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    notebook, leave, dumps, loads = Notebook(), os._exit, json.dumps, json.loads
    _limit(megabytes)
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    warnings.simplefilter("ignore")
    for line in requests:
        method, arguments = loads(line)
        if sys.platform != "win32":  # processor time, so that a busy machine costs no points
            signal.setitimer(signal.ITIMER_PROF, max(seconds, 10) if method == "read" else seconds)
        try:
            replies.write(dumps(getattr(notebook, method)(*arguments)).encode() + b"\n")
            replies.flush()
        except MemoryError:
            leave(OUT_OF_MEMORY)
    leave(0)


def _limit(megabytes: int) -> None:
    """Set hard limits, which a process cannot raise again."""
    if sys.platform == "win32":
        return
    import resource

    limits = {"AS": megabytes * 2**20, "FSIZE": 50 * 2**20, "CORE": 0, "NOFILE": 256}
    for name, most in limits.items():
        with suppress(ValueError):  # it is lower already; or on macOS, memory has no limit
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
