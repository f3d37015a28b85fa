"""The program inside the sandbox. It runs a student's code, one request at a time.

Requests and replies are lines of JSON. It never sees an expected value or a score, and nothing
that it says is trusted. When a request runs out of time or memory, it simply ends.
"""

import base64
import importlib
import inspect
import json
import linecache
import os
import pickle
import signal
import sys
import warnings
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

import knn_course

from ... import exercises
from ...exercises.off_limits import try_out
from ...exercises.parts import parts_of
from .magics import Shell
from .rebinding import History
from .statements import Compiled, statements_of

OUT_OF_MEMORY = 86  # an exit status
MAX_STATEMENTS = 5000
FOR_STUDENTS = (
    *("check", "hint", "show_solution", "answered", "check_all"),
    *("open_homework", "enter_id", "show_question"),
)


class Notebook:
    """A student's statements, and the names that they have set."""

    def __init__(self) -> None:
        for name in FOR_STUDENTS:
            setattr(exercises, name, _nothing)
        self.module = ModuleType("__main__")
        self.names = vars(self.module)
        self.shell = Shell(self.names)
        self.names.update(dict.fromkeys([*FOR_STUDENTS, "display"], _nothing))
        self.names.update(np=np, get_ipython=lambda: self.shell)
        self.statements: list[Compiled] = []

    def read(
        self, cells: dict[str, str], files: dict[str, str], functions: list[str]
    ) -> list[dict[str, Any]]:
        """Lay out the other files, and cut the cells into statements. Nothing runs yet."""
        for name, content in files.items():
            with suppress(OSError, ValueError):  # an answer that needs the file will say so
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(base64.b64decode(content))
        for number, text in cells.items():
            linecache.cache[f"cell {number}"] = (len(text), None, text.splitlines(True), "")
            self.statements += statements_of(int(number), text)
        bound = {name for statement, _ in self.statements for name in statement.binds}
        for name in set(knn_course.__all__) - bound:  # their import may have been deleted
            self.names[name] = getattr(knn_course, name)
        self.history = History(self.names, functions)
        sys.modules["__main__"] = self.module
        sys.path.append(os.getcwd())
        return [asdict(statement) for statement, _ in self.statements[:MAX_STATEMENTS]]

    def run(self, index: int) -> dict[str, str]:
        """Run one statement. A stray copy of a stub does not undo an answer."""
        statement, code = self.statements[index]
        if code is None or (statement.kind == "stub" and self.names.keys() >= {*statement.binds}):
            return {"error": "", "missing": ""}
        error = missing = ""
        try:
            with self.history.noting(), warnings.catch_warnings(action="ignore"):
                self._execute(code)
        except MemoryError:
            raise
        except BaseException as raised:
            error = f"{type(raised).__name__}: {raised}"[:500]
            missing = raised.name or "" if isinstance(raised, NameError) else ""
        for name in statement.binds:
            self.history.reads[name] = set(statement.reads)
        return {"error": error, "missing": missing}

    def _execute(self, code: CodeType) -> None:
        importlib.invalidate_caches()  # the last statement may have written a module
        result = eval(code, self.names)
        if code.co_flags & inspect.CO_COROUTINE:  # the statement has an `await` in it
            import asyncio

            result = asyncio.run(result)
        if result is not None:
            self.shell.show(result)

    def value(self, name: str, parts: list[str]) -> dict[str, Any]:
        """A reported value, part by part."""
        outcomes = parts_of(self.names[name], parts) if name in self.names else []
        return {"outcomes": list(map(asdict, outcomes)), "called": []}

    def function(
        self, name: str, cases: str, off_limits: list[str], moment: int | None
    ) -> dict[str, Any]:
        """What a function gives for each case, with its names as they are or as they once were."""
        with self.history.rewound(name, moment):
            arguments = pickle.loads(base64.b64decode(cases))  # only the grader's own cases
            if name not in self.names:
                arguments = []
            outcomes, called = try_out(self.names.get(name, _nothing), arguments, off_limits)
        if any(outcome.error == "MemoryError" for outcome in outcomes):
            raise MemoryError
        earlier = len(self.history.earlier[name])
        return {"outcomes": list(map(asdict, outcomes)), "called": called, "earlier": earlier}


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
