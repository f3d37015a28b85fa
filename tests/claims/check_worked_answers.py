"""The code in each folded answer runs after its lesson, and spoils none of the lesson's cells."""

import re
import textwrap

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from knn_course._support.bundled_files import lessons


def answers_in(lesson):
    texts = [cell.source for cell in nbformat.read(lesson, 4).cells if "<details>" in cell.source]
    blocks = re.findall(r"```python\n(.*?)```", "\n".join(texts), re.DOTALL)
    return list(map(textwrap.dedent, blocks))


def shown(cells):
    """Each cell's text and pictures, apart from the timings."""
    outputs = [output for cell in cells for output in cell.outputs]
    texts = [o.get("text") or o.data.get("image/png") or o.data["text/plain"] for o in outputs]
    return [re.sub(r"[\d.]+ ms per query", "", text) for text in texts]


@pytest.mark.parametrize("lesson", [*filter(answers_in, lessons().values())], ids=lambda p: p.stem)
def test_the_worked_answers_run_and_spoil_no_cell(lesson, tmp_path):
    notebook = nbformat.read(lesson, as_version=4)
    sources = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    first, again = (list(map(new_code_cell, sources)) for _ in range(2))
    notebook.cells = [*first, *map(new_code_cell, answers_in(lesson)), *reversed(again)]
    folder = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, resources=folder, coalesce_streams=True).execute()
    assert shown(again) == shown(first)
