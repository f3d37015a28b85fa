"""A question of understanding: one option is right, and each wrong one says why it is wrong.

It is a calculation by hand in all but name. What a seed draws is the order of the options, and
the value to find is a letter.
"""

import inspect
from collections.abc import Mapping
from functools import partial, update_wrapper
from string import ascii_lowercase
from typing import Any

from .definition import Decorator, Exercise, Function, Given, Rng, Worked


def multiple_choice(
    statement: str, *, right: str, wrong: Mapping[str, str], **more: Any
) -> Decorator:
    """Define a question. `wrong` maps each wrong option to the reason why it is wrong.

    The decorated function only lends its name, and its docstring explains the right option.
    """
    texts = [right, *wrong]
    statement = inspect.cleandoc(statement) + "\n\n{{listed}}"
    mistakes = {why: partial(_letter, text) for text, why in wrong.items()}
    usual: dict[str, Any] = {"difficulty": "easy", "points": 1, "hints": [], "mistakes": mistakes}

    def shuffled(rng: Rng) -> Given:
        options = [texts[i] for i in rng.permutation(len(texts))]
        lines = [f"- **{_letter(text, options)}.** {text}" for text in options]
        return {"options": options, "listed": "\n".join(lines)}

    def define(explained: Function) -> Exercise:
        if not wrong or right in wrong or len(mistakes) < len(wrong):
            raise ValueError(f"{explained.__name__} needs wrong options, each with its own reason.")

        def solution(options: list[str]) -> Worked:
            yield inspect.getdoc(explained) or right
            return _letter(right, options)

        vars(solution)["__signature__"] = inspect.signature(solution)  # not that of `explained`
        update_wrapper(solution, explained)
        return Exercise("choice", solution, statement, shuffled, **usual | more)

    return define


def _letter(text: str, options: list[str]) -> str:
    return ascii_lowercase[options.index(text)]
