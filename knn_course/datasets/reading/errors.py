"""Errors that say what is wrong with a table, and which option would settle it."""

import shlex
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..._support.display import show
from ..._support.types import Array


class Option(NamedTuple):
    """A setting to suggest, which Python and the command line spell differently.

    >>> option = Option("drop", ["car name"])
    >>> print(option.as_argument(), "or", option.as_flag())
    drop=['car name'] or --drop 'car name'
    """

    name: str
    value: Any

    def as_argument(self) -> str:
        """As a keyword argument."""
        return f"{self.name}={self.value!r}"

    def as_flag(self) -> str:
        """As a flag, quoted for a shell."""
        if isinstance(self.value, bool):
            return f"--{self.name}" if self.value else f"--no-{self.name}"
        if isinstance(self.value, dict):
            ((column, texts),) = self.value.items()
            return f"--{self.name}-in {shlex.join(map(show, [column, *texts]))}"
        values = list(map(show, self.value if isinstance(self.value, list) else [self.value]))
        if any(value.startswith("-") for value in values):  # alone, it would look like a flag
            return " ".join(f"--{self.name}={shlex.quote(value)}" for value in values)
        return f"--{self.name} {shlex.join(values)}"

    def both_ways(self) -> str:
        """For a description, which is shown both in Python and by the command line."""
        return f"{self.as_argument()} in Python, or {self.as_flag()}"


class TableError(ValueError):
    """A table that cannot be used as it is. The arguments are pieces of text, and Options."""

    def spelled(self, spell: Callable[[Option], str]) -> str:
        """The message, with each option written by `spell`."""
        return "".join(spell(part) if isinstance(part, Option) else part for part in self.args)

    def __str__(self) -> str:
        return self.spelled(Option.as_argument)


def count(number: int, noun: str) -> str:
    """A number and its noun: 1 row, 2,000 rows."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listing(items: Sequence[Any] | Array, most: int = 12) -> str:
    """Items for a sentence; of a long list, the two ends."""
    if len(items) > most:
        items = [*items[: most - 3], "...", *items[-2:]]
    return ", ".join(map(show, items))
