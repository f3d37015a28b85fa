"""Lesson 15 follows a student's own file, once the cell tagged `your-file` names it."""

import ast
import json
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from knn_course import datasets

LESSON = Path(__file__).parents[2] / "notebooks" / "15_your_own_data.ipynb"
EXAMPLE_WORDS = ["species", "penguin", "Adelie", "mpg"]


def names(code, kind):
    nodes = ast.walk(ast.parse(code))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, kind)}


def cells_to_run(**settings):
    """The imports, the tagged cell with these settings, and the cells that depend on it."""
    cells = json.loads(LESSON.read_text(encoding="utf-8"))["cells"]
    cells = [cell for cell in cells if cell["cell_type"] == "code"]
    sources = ["".join(cell["source"]) for cell in cells]
    (start,) = [i for i, c in enumerate(cells) if "your-file" in c["metadata"].get("tags", [])]

    lines = sources[start].splitlines()
    for name, value in settings.items():
        (i,) = [i for i, line in enumerate(lines) if line.startswith(f"{name} = ")]
        lines[i] = f"{name} = {value!r}"
    chosen = [sources[0], "\n".join(lines)]

    following = names(chosen[1], ast.Store)
    for code in sources[start + 1 :]:
        if names(code, ast.Load) & following:
            chosen.append(code)
            following |= names(code, ast.Store)
    return chosen


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the lesson on these lines of a file. Gives its variables, its text and its Axes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: None)

    def run(lines, **settings):
        file, content = tmp_path / "mine.csv", "\n".join(lines)
        file.write_text(content, encoding="utf-8")
        variables = {}
        for code in cells_to_run(file="mine.csv", **settings):
            *body, last = ast.parse(code).body
            if isinstance(last, ast.Expr):  # a notebook shows the value of a cell's last line
                last = ast.parse(f"print({ast.unparse(last)})").body[0]
            exec(ast.unparse(ast.Module([*body, last], [])), variables)

        assert list(tmp_path.iterdir()) == [file]
        assert file.read_text(encoding="utf-8") == content
        text = capsys.readouterr().out
        axes = [plt.figure(number).axes[0] for number in plt.get_fignums()]
        labels = [ax.get_title() + ax.get_xlabel() + ax.get_ylabel() for ax in axes]
        assert not [word for word in EXAMPLE_WORDS if word in text + " ".join(labels)]
        return variables, text, axes

    return run


def rents(m):
    rng = np.random.default_rng(0)
    areas, districts = rng.integers(25, 120, m), rng.choice(["center", "harbor"], m)
    prices = 10 * areas + 200 * (districts == "center") + rng.integers(-30, 30, m)
    return ["rent,area,district", *(f"{p},{a},{d}" for p, a, d in zip(prices, areas, districts))]


def fruit(kinds):
    rng = np.random.default_rng(0)
    lines = ["id;width;weight;fruit"]
    for i in range(120):  # sorted by class, with decimal commas
        width, weight = rng.normal([6, 150], [0.5, 20]) + np.array([2, 60]) * (i // 60)
        lines.append(f"{i + 1};{width:.1f};{weight:.0f};{kinds[i // 60]}".replace(".", ","))
    return lines


def assert_the_steps_agree_with_the_one_call(variables):
    ours, baseline = variables["predictions"].values()
    found = variables["found"]
    assert ours.tolist() == found.predicted.tolist()
    assert set(found.baseline) == {baseline}
    assert found.error(ours) < found.error(baseline) / 3


def test_a_table_of_rents(run):
    variables, text, (curve, mistakes) = run(rents(160), target="rent")
    assert "The task is regression" in text and "120 training rows and 40 test rows" in text
    assert "root mean squared error" in text and "predicted rent" in text
    assert "wrong" not in text and "error rate" not in text
    assert "rent" in curve.get_title() and curve.get_ylabel() == "mean squared error"
    assert mistakes.get_xlabel() == "predicted rent"
    assert len(mistakes.collections[0].get_offsets()) == 40
    assert_the_steps_agree_with_the_one_call(variables)


def test_a_table_of_classes(run):
    variables, text, (curve, mistakes) = run(fruit(["pear", "apple"]))
    assert variables["data"].feature_names == ["width", "weight"]
    assert "The task is classification" in text and "15 of 30" in text
    assert "squared" not in text
    assert "fruit" in curve.get_title() and curve.get_ylabel() == "error rate"
    assert (mistakes.get_xlabel(), mistakes.get_ylabel()) == ("predicted fruit", "true fruit")
    assert [label.get_text() for label in mistakes.get_xticklabels()] == ["apple", "pear"]
    assert mistakes.images[0].get_array().sum() == 30
    assert_the_steps_agree_with_the_one_call(variables)


def test_a_rare_class_in_groups(run):
    visits = datasets.clinic(patients=120, visits=2)
    rows = zip(visits.column("patient"), *visits.X[:, :2].T, visits.y)
    lines = ["case,a,b,diagnosis", *(",".join(map(str, row)) for row in rows)]
    variables, text, (curve, _) = run(lines, group="case")
    case = variables["data"].column("case")[variables["plan"].rows]
    assert not set(case[variables["train_rows"]]) & set(case[variables["test_rows"]])
    assert curve.get_ylabel() == "balanced error" and "error rate" not in text
    assert text.count("split by 'case'") == 2


def test_rents_in_time_order(run):
    lines = [f"{line},{month}" for line, month in zip(rents(160), ["month", *range(200, 360)])]
    variables, _, _ = run(lines, target="rent", time="month")
    assert sorted(variables["found"].tested) == list(range(120, 160))
    assert_the_steps_agree_with_the_one_call(variables)


def test_the_task_can_be_overruled(run):
    _, text, _ = run(fruit([0, 1]), wanted_task="regression")
    assert "regression, as asked" in text and "error rate" not in text


def test_a_tiny_table_whose_rows_are_mostly_blank(run):
    _, text, _ = run(["area,floor,rent", "30,2,410", "55,7,620", *(f",,{r}" for r in (500, 7, 90))])
    assert "held out in turn" in text
