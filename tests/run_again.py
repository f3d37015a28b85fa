"""A pytest plugin: once nbval has run a lesson, it runs every cell again, the last one first.

So each cell meets whatever the later ones left behind, as when a student goes back to it after
Run All. It must print the stored output once more, and draw the very same pictures.
"""

from copy import deepcopy
from itertools import groupby

from nbval.plugin import IPyNbCell


class Again(IPyNbCell):
    first = None  # the same cell, on the way down

    def runtest(self):
        super().runtest()
        if pictures(self) != pictures(self.first):
            self.raise_cell_error("It draws another picture when it is run again.")


def pictures(item):
    return [output.data.get("image/png") for output in item.test_outputs if "data" in output]


def again(first):
    cell = deepcopy(first.cell)  # nbval changes the stored outputs as it compares them
    same = {"cell_num": first.cell_num, "cell": cell, "options": first.options}
    item = Again.from_parent(first.parent, name=f"{first.name} again", **same)
    item.first = first
    return item


def pytest_collection_modifyitems(items):
    files = [list(group) for _, group in groupby(items, key=lambda item: item.parent)]
    items.clear()
    for own in files:
        items += own
        items += [again(item) for item in reversed(own) if isinstance(item, IPyNbCell)]
