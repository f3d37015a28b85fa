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
        value = show(self.value[0] if isinstance(self.value, list) else self.value)
        return f"--{self.name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"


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
