"""Running one notebook, and collecting what its answers give.

Statements run one by one, from the top. One that fails is passed over. One that needs a name
from further down waits for it. If one ends the worker, a new worker repeats the others.

All that feedback may quote is collected before any grading case enters the sandbox.
"""

import base64
import pickle
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...exercises.off_limits import SOLUTIONS
from ...exercises.outcomes import MAX_TEXT, Outcome, plain
from ...exercises.variants import Cases
from .blame import Origins
from .process import CRASH, GRACE, TIME, Halt, Process
from .rebinding import MAX_EARLIER
from .sandbox import Limits
from .statements import Statement

MAX_HALTS = 6  # after this many, only imports, functions and answers are run
MAX_WAITS = 20  # of one statement, since two may wait for each other
SKIPPED = f"A statement was left out, since {MAX_HALTS} others had {CRASH} or stopped it."
STEPS = 30  # a whole notebook gets this many times the limit for one step


@dataclass(frozen=True)
class Request:
    """What to ask for: a function's results on two sets of cases, or a value's parts."""

    name: str
    off_limits: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    public: tuple[int, str] | None = None
    secret: tuple[int, str] | None = None


@dataclass
class Answer:
    """What came back. No outcomes and no halt means that the name was never defined."""

    public: list[Outcome] = field(default_factory=list)
    secret: list[Outcome] = field(default_factory=list)
    called: set[str] = field(default_factory=set)  # of what is off limits
    halt: str = ""
    moment: int | None = None  # None for the names at the end; see rebinding.py
    earlier: list["Answer"] = field(default_factory=list)  # what it gave at the other moments


def packed(cases: Cases) -> tuple[int, str]:
    """How many cases there are, and their arguments alone, for a worker to unpack."""
    return len(cases.cases), base64.b64encode(pickle.dumps(cases.cases)).decode()


class Run:
    """One run of some cells, in the order given, with the student's other `files` beside them."""

    def __init__(
        self,
        cells: dict[int, str],
        requests: list[Request],
        limits: Limits,
        files: dict[str, str] | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        self.cells, self.requests, self.limits = cells, requests, limits
        self.answers = {request.name: Answer() for request in requests}
        self.files = files or {}
        self.statements: list[Statement] = []
        self.errors: dict[int, str] = {}  # by the number of the statement
        self._stop, self._halts = stop or threading.Event(), 0
        self._process: Process | None = None
        self._done: list[int] = []

    def complete(self) -> "Run":
        """Run the notebook, and fill in `answers`."""
        self._deadline = time.monotonic() + STEPS * self.limits.seconds + 6 * GRACE
        try:
            self._start()
            self._run_statements()
            for request in self.requests:
                answer = self.answers[request.name]
                answer.public = self._collect(request, answer, request.public)
            earlier = [
                (r, answer) for r in self.requests for answer in self.answers[r.name].earlier
            ]
            for request, answer in earlier:
                answer.public = self._collect(request, answer, request.public)
            for request, answer in [*((r, self.answers[r.name]) for r in self.requests), *earlier]:
                if request.secret and answer.public:
                    answer.secret = self._collect(request, answer, request.secret)
        finally:
            self._close()
        return self

    @property
    def troubles(self) -> dict[int, str]:
        """The first error in each cell."""
        last_to_first = sorted(self.errors.items(), reverse=True)
        return {self.statements[i].cell: error for i, error in last_to_first}

    @cached_property
    def origins(self) -> Origins:
        """Where each name comes from."""
        return Origins(self.statements)

    def errors_behind(self, name: str) -> list[str]:
        """The errors of the statements that bear on a name."""
        return [self.errors[i] for i in self.origins.statements_behind(name) if i in self.errors]

    def _run_statements(self) -> None:
        queue, waits = list(range(len(self.statements))), Counter[int]()
        while queue:
            i = queue.pop(0)
            statement = self.statements[i]
            is_vital = statement.kind or self.answers.keys() & statement.binds
            if self._halts >= MAX_HALTS and not is_vital:
                self.errors[i] = SKIPPED
                continue
            error, missing = (statement.error, "") if statement.error else self._run(i)
            if missing and waits[i] < MAX_WAITS and self._put_off(i, missing, queue):
                waits[i] += 1
            elif error:
                self.errors[i] = error

    def _put_off(self, i: int, missing: str, queue: list[int]) -> bool:
        """Move statement i and the rest of its cell below the cell that sets the missing name."""
        cell = {j: self.statements[j].cell for j in [i, *queue]}
        setters = [cell[j] for j in queue if missing in self.statements[j].binds]
        if (setter := next((c for c in setters if c != cell[i]), None)) is None:
            return False
        rest = [i, *(j for j in queue if cell[j] == cell[i])]
        queue[:] = [j for j in queue if cell[j] != cell[i]]
        after = 1 + max(place for place, j in enumerate(queue) if cell[j] == setter)
        queue[after:after] = rest
        return True

    def _run(self, i: int) -> tuple[str, str]:
        """A statement's error, and the name that it lacked."""
        try:
            reply = self._ask("run", i)
            error, missing = str(reply["error"])[:MAX_TEXT], str(reply["missing"])
        except (Halt, LookupError, TypeError) as halt:
            self._close()
            self._halts += 1
            why = str(halt) if isinstance(halt, Halt) else CRASH
            return f"A statement {why}.", ""
        self._done.append(i)
        return error, missing

    def _collect(
        self, request: Request, answer: Answer, cases: tuple[int, str] | None
    ) -> list[Outcome]:
        try:
            if cases:
                reply = self._ask(
                    "function", request.name, cases[1], request.off_limits, answer.moment
                )
                if answer.moment is None and cases is request.public:
                    moments = range(min(reply["earlier"], MAX_EARLIER))
                    answer.earlier = [Answer(moment=moment) for moment in moments]
            else:
                reply = self._ask("value", request.name, request.parts)
            outcomes = [_outcome(**fields) for fields in reply["outcomes"]]
            if len(outcomes) not in (0, cases[0] if cases else max(len(request.parts), 1)):
                raise ValueError
            answer.called |= {*request.off_limits, SOLUTIONS} & {*reply["called"]}
        except (Halt, LookupError, TypeError, ValueError, OverflowError) as halt:
            self._close()
            answer.halt = str(halt) if isinstance(halt, Halt) else CRASH
            return []
        return outcomes

    def _ask(self, method: str, *arguments: Any) -> Any:
        """Ask the worker. If there is none, a new one first repeats what has run so far."""
        self._mind_the_deadline()
        while self._process is None:
            process = self._start()
            for i in list(self._done):
                self._mind_the_deadline()
                try:
                    process.ask("run", i)
                except Halt:  # it ran once, but not twice
                    self._done.remove(i)
                    self._close()
                    break
        return self._process.ask(method, *arguments)

    def _mind_the_deadline(self) -> None:
        if time.monotonic() > self._deadline:
            raise Halt(TIME)

    def _start(self) -> Process:
        process = self._process = Process(self.limits)
        if self._stop.is_set():
            raise InterruptedError
        functions = [request.name for request in self.requests if request.public]
        try:
            described = process.ask("read", self.cells, self.files, functions)
        except Halt as halt:
            raise OSError(f"the worker {halt} at its start: {process.complaint()}") from None
        self.statements = [Statement(**fields) for fields in described]
        return process

    def _close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


def _outcome(value: Any, error: Any, message: Any, printed: Any, overwrites: Any) -> Outcome:
    """An outcome of bounded size, from whatever a worker sent."""
    error, message, printed = (str(text)[:MAX_TEXT] for text in (error, message, printed))
    return Outcome(plain(value), error, message, printed, bool(overwrites))
