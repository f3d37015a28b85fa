"""Speed. Nothing here is needed to understand the course, and small work never comes here.

The only way in is `_support.workload`. A fast search only shortlists: the formula in `distances`
and the rule in `neighbors` decide. Start with `shortlist`, and then read `auto`.
"""

from .auto import METHODS
from .batch_lists import BatchLists
from .duplicates import Copies
from .pairs import all_pairs
from .principal import widest_directions
from .shortcuts import SHORTCUTS
from .threads import CACHE, run

__all__ = [
    "CACHE",
    "METHODS",
    "SHORTCUTS",
    "BatchLists",
    "Copies",
    "all_pairs",
    "run",
    "widest_directions",
]
