"""Reading a reported value. A slip of form is forgiven if it leaves no doubt, or else named.

Reading needs only the form of the right answer, never its value. So a student's notebook, which
holds no right value, reads an answer just as the grader does.
"""

import ast
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from .outcomes import UNANSWERED, Outcome, call, plain
from .text import literal

ROOT = re.compile(r"(?:np\.|math\.)?(?:sqrt|√) ?(?:\(([\d.]+)\)|([\d.]+))")
FRACTION = re.compile(r"(-?[\d.]+) ?/ ?([\d.]+)")
LETTER = re.compile(r"\(?([A-Za-z])[.)]")  # of an option, as in "(b)"
THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")  # or is the comma a decimal mark?


def part_names(answer: Any) -> list[str]:
    """The names of a right answer's parts; none if it is a single value."""
    return list(answer) if isinstance(answer, dict) else []


def parts_of(answer: Any, parts: Sequence[str]) -> list[Outcome]:
    """One outcome for each named part of a value, or for the whole if it has no parts.

    >>> [part.value for part in parts_of({"K = 1": 4, "k=3": 2}, ["k=1", "k=3"])]
    [4, 2]
    """
    if not parts or answer is ... or answer is None:
        return [call(lambda: answer)] * max(len(parts), 1)
    if _is_row(answer) and len(answer) == 1 and hasattr(answer[0], "items"):  # a stray comma
        answer = answer[0]
    if _is_row(answer) and len(answer) == len(parts):  # in the order of the stub
        answer = dict(zip(parts, answer))
    if not hasattr(answer, "items"):
        shape = "{" + ", ".join(f'"{part}": ...' for part in parts) + "}"
        return [Outcome(error="TypeError", message=f"the answer should be {shape}")] * len(parts)
    filled = {str(key): value for key, value in answer.items() if value is not ...}
    keys = _keys_for(parts, list(filled))
    strays = [key for key in filled if key not in keys.values()]
    return [call(filled.get, [keys[p]]) if p in keys else _missing(p, strays) for p in parts]


def _is_row(answer: Any) -> bool:
    return isinstance(answer, list | tuple) or (isinstance(answer, np.ndarray) and answer.ndim == 1)


def _keys_for(parts: Sequence[str], keys: list[str]) -> dict[str, str]:
    """The key that stands for each part: the same one, or else the only one that resembles it."""
    found: dict[str, str] = {}
    for fits in (str.__eq__, _spelled_alike, _one_holds_the_other):
        open_parts = [part for part in parts if part not in found]
        open_keys = [key for key in keys if key not in found.values()]
        pairs = [(part, key) for part in open_parts for key in open_keys if fits(part, key)]
        for part, key in pairs:
            rivals = [pair for pair in pairs if pair[0] == part or pair[1] == key]
            if len(rivals) == 1:
                found[part] = key
    return found


def _spelled_alike(part: str, key: str) -> bool:
    """Letter case, spaces and word joints may differ, and 1.0 is 1."""
    with suppress(ValueError):
        return float(part) == float(key)
    return "".join(_words(part)) == "".join(_words(key))


def _one_holds_the_other(part: str, key: str) -> bool:
    """As "best_k" holds "k", and "training" holds "train". But "k=10" does not hold "k=1"."""
    shorter, longer = sorted([_words(part), _words(key)], key=lambda words: len("".join(words)))
    return bool(shorter) and all(any(_starts(word, start) for word in longer) for start in shorter)


def _starts(word: str, start: str) -> bool:
    return word == start or (start.isalpha() and len(start) > 3 and word.startswith(start))


def _words(key: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|-?[\d.]+|[<>+*]", key.casefold())


def _missing(part: str, strays: list[str]) -> Outcome:
    if not strays:
        return Outcome(error=UNANSWERED)
    found = ", ".join(map(literal, strays[:5]))
    return Outcome(error="KeyError", message=f"the key should be {literal(part)}, not {found}")


def blank(answer: Any) -> Any:
    """A value of the same form, which tells nothing else.

    >>> blank({"rows": [4, 2, 7], "class": "ash", "distance": 2.5})
    {'rows': [0], 'class': '', 'distance': 0}
    """
    if isinstance(answer, dict):
        return {part: blank(value) for part, value in answer.items()}
    if isinstance(answer, list):
        return [blank(answer[0])] if len(set(map(_form, answer))) == 1 else []
    return {"a number": 0, "text": "", "a truth value": False}.get(_form(answer))


def as_meant(given: Outcome, right: Outcome) -> Outcome:
    """An outcome in the form of the right one. If it has another form, its message says so.

    >>> [as_meant(Outcome(slip), Outcome(7.5)).value for slip in ("8,40", [3], "sqrt(16)")]
    [8.4, 3, 4.0]
    """
    if given.error:
        return given
    if given.value is None and right.value is not None:
        return Outcome(error=UNANSWERED)
    value = _reformed(given.value, blank(right.value))
    found, wanted = _form(value), _form(right.value)
    message = "" if found == wanted else f"is {found}, not {wanted}"
    return replace(given, value=value, message=message)


def unreadable(outcome: Outcome) -> str:
    """What is wrong with the form of a part that `as_meant` has read, if anything is."""
    if outcome.error:
        return "" if outcome.error == UNANSWERED else outcome.message or outcome.error
    return outcome.message and f"{literal(outcome.value, 6)[:200]} {outcome.message}"


def _reformed(value: Any, form: Any) -> Any:
    if isinstance(form, list):
        items = _listed(value)
        return [_reformed(item, form[0]) for item in items] if form and items else items or value
    if isinstance(value, list) and len(value) == 1:
        return _reformed(value[0], form)
    if isinstance(value, str) and _form(form) == "a number":
        with suppress(ValueError, ZeroDivisionError):
            return _number(value.strip().replace("−", "-"))
    if isinstance(value, str) and (letter := LETTER.fullmatch(value.strip())):
        return letter[1]
    return value


def _listed(value: Any) -> list[Any]:
    """The items of a list, also of one in quotation marks; none if the value is no list."""
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, NotImplementedError):
            value = plain(ast.literal_eval(value.strip()))
    return value if isinstance(value, list) else []


def _number(text: str) -> float:
    if text.isdecimal() and len(text) < 19:
        return int(text)
    if text.endswith("%"):
        return _number(text.rstrip("% ")) / 100
    if root := ROOT.fullmatch(text):
        return math.sqrt(float(root[1] or root[2]))
    if fraction := FRACTION.fullmatch(text):
        return float(fraction[1]) / float(fraction[2])
    return float(text if THOUSANDS.fullmatch(text) else text.replace(",", "."))


def _form(value: Any) -> str:
    forms = {int: "a number", float: "a number", str: "text", list: "a list", dict: "a dict"}
    return forms.get(type(value), "empty" if value is None else "a truth value")
