"""Which settings of a built index a user may still change."""

from typing import Any, ClassVar

from . import checks, workload


class Built:
    """Once it is handed out, it refuses a new setting that would have no effect."""

    _changeable: ClassVar[tuple[str, ...]] = ()  # counts on which the building does not depend
    _is_handed_out = False

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._changeable:
            value = checks.whole_number(value, name)
        elif self._is_handed_out and workload.is_ours(self):
            raise AttributeError(
                f"A built index cannot change its {name!r}: build another with new settings. "
                f"What this one can change: {', '.join(self._changeable) or 'nothing'}."
            )
        super().__setattr__(name, value)
