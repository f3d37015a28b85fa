"""The widgets in a real JupyterLab on loopback, worked with the mouse."""

import io
import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image
from playwright.sync_api import expect

from knn_course.plots import style

PATIENCE = 180
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}
IMPORTS = "import matplotlib.pyplot as plt\nfrom knn_course import datasets, widgets"


def wait_for(look, pause=time.sleep):
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        assert time.monotonic() < deadline, "It did not happen in time."
        pause(0.2)
    return seen


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A server with settings of its own, on a port that the system picks: (folder, URL, token)."""
    home, folder = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("notebooks")
    for name, values in SETTINGS.items():
        file = home / "config/lab/user-settings" / f"{name.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    token = secrets.token_hex()
    env = os.environ | {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(home / "ipython")}
    env |= {f"JUPYTER_{x.upper()}_DIR": str(home / x) for x in ("config", "data", "runtime")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    options = ["--port=0", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]

    def address():
        assert server.poll() is None, "JupyterLab stopped."
        texts = (file.read_text() for file in home.glob("runtime/jpserver-*.json"))
        return next((json.loads(text)["url"] for text in texts if text.endswith("}")), None)

    with subprocess.Popen(command + options, cwd=folder, env=env) as server:
        try:
            yield folder, wait_for(address), token
        finally:
            server.terminate()


@pytest.fixture
def run(lab, page, request):
    """Opens a notebook of the given cells, runs them all, and returns their output areas."""

    def run(*sources):
        (folder, url, token), name = lab, request.node.name
        cells = [nbformat.v4.new_code_cell(source) for source in (*sources, "print('All', 'run')")]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, folder / f"{name}.ipynb")
        page.goto(f"{url}lab/workspaces/{name}/tree/{name}.ipynb?token={token}")
        page.wait_for_function("""() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }""")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        outputs = page.locator(".jp-CodeCell .jp-Cell-outputArea")
        errors = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        expect(outputs.get_by_text("All run").or_(errors.get_by_text("Traceback"))).to_be_visible()
        assert not errors.get_by_text("Traceback").count(), errors.all_inner_texts()
        return outputs.all()

    return run


def pixels(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), dtype=int)


def matching(picture, color):
    return (np.abs(picture - 255 * np.array(to_rgb(color))) <= 2).all(axis=-1)


def test_a_slider_redraws_the_surface(run, page):
    """With 5 neighbors the rare class has a region. With all 13 voting, it has none."""
    data = "X = [[i % 3, i // 3] for i in range(9)] + [[7, 0], [7, 2], [8, 0], [8, 2]]"
    output = run(IMPORTS, f"{data}\nwidgets.surface(X, 9 * ['common'] + 4 * ['rare'])")[1]
    image, slider = output.locator("img.widget-image"), output.locator(".widget-slider").first

    def area(i):
        return matching(pixels(image), style.tint(i)).sum()

    wait_for(lambda: area(1) > 5000)
    before, track = area(0), slider.locator(".noUi-base").bounding_box()
    slider.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=5)
    page.mouse.up()
    expect(slider.locator(".widget-readout")).to_have_text("13")
    wait_for(lambda: area(1) < 100 and area(0) > before + 5000)


def test_the_arrow_keys_step_along_a_graph(run, page):
    """The rows lie in a chain, so each step moves the beam to the right, toward the query."""
    chain = "[[i * i, 10 * (i % 2)] for i in range(8, 15)]"
    cell = f"""from knn_course import indexes
index = indexes.NeighborGraph(links=1, beam=1).build({chain})
index.starts[:] = [0]
widgets.graph_walk(index, [200, 40])"""
    output = run(IMPORTS, cell)[1]
    image, slider = output.locator("img.widget-image"), output.locator(".widget-slider")

    def beam():
        """The leftmost column that has the beam's color; the legend is farther right."""
        columns = np.flatnonzero(matching(pixels(image), style.color(2)).any(axis=0))
        return columns[0] if len(columns) else 0

    place = wait_for(beam)
    for step in (2, 3):
        slider.locator(".noUi-handle").press("ArrowRight")
        expect(slider.locator(".widget-readout")).to_have_text(str(step))
        place = wait_for(lambda before=place: (now := beam()) > before + 20 and now)
    slider.locator(".noUi-handle").press("ArrowLeft")
    wait_for(lambda: 0 < beam() < place - 20)


def test_the_mouse_adds_drags_and_removes_an_example(run, page):
    """In the playground, an example of the second class owns the place where it stands."""
    board = "widgets.playground([[0, 0], [0, 6], [10, 3]], ['ash', 'ash', 'elm'], k=1)"
    output = run(IMPORTS, board)[1]
    canvas = output.locator(".jupyter-matplotlib-canvas-div")

    def owners():
        """The class that colors the area just beside each of the two places."""
        picture = pixels(canvas)
        patches = [picture[p["y"] - 25 : p["y"] - 15, p["x"] - 25 : p["x"] - 15] for p in (a, b)]
        return [[matching(p, style.tint(i)).mean() > 0.5 for i in (0, 1)] for p in patches]

    a, b, ash, elm = {"x": 150, "y": 120}, {"x": 150, "y": 300}, [True, False], [False, True]
    wait_for(lambda: canvas.bounding_box()["width"] > 450 and owners() == [ash, ash])
    output.get_by_role("button", name="elm").click()
    expect(output.locator("button.mod-active")).to_have_text("elm")
    canvas.click(position=a)
    wait_for(lambda: owners() == [elm, ash])

    corner = canvas.bounding_box()
    page.mouse.down()
    page.mouse.move(corner["x"] + b["x"], corner["y"] + b["y"], steps=10)
    page.mouse.up()
    wait_for(lambda: owners() == [ash, elm])

    canvas.click(position=b, button="right")
    wait_for(lambda: owners() == [ash, ash])


def test_the_whole_playground_fits_a_narrow_window(run, page, tmp_path):
    page.set_viewport_size({"width": 900, "height": 1200})
    output = run(IMPORTS, "widgets.playground()")[1]
    canvas = output.locator(".jupyter-matplotlib-canvas-div")
    wait_for(lambda: canvas.bounding_box()["width"] > 450)
    room = output.bounding_box()
    for part in (canvas, output.get_by_text("Right-click")):
        box = part.bounding_box()
        assert box["x"] + box["width"] <= room["x"] + room["width"]
    page.screenshot(path=tmp_path / "narrow.png")


def test_a_saved_lesson_says_how_to_bring_a_widget_back(run, page, tmp_path):
    run(IMPORTS, "widgets.dimension()")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    expect(page.get_by_text("run this cell again")).to_be_visible()
    expect(page.locator(".widget-slider")).to_have_count(0)
    page.screenshot(path=tmp_path / "reopened.png")


def test_the_playground_leaves_later_figures_as_they_were(run):
    figure = "plt.figure(figsize=(3, 2)).gca().plot([1, 3, 2])"
    outputs = run(
        "import matplotlib.pyplot as plt",
        f"{figure}\nplt.show()",
        "from knn_course import widgets\nwidgets.playground()",
        f"{figure}\nplt.show()",
        f"lines = {figure}",
    )
    expect(outputs[2].locator(".jupyter-matplotlib-canvas-div")).to_have_count(1)
    before, shown, unasked = (outputs[i].locator("img").get_attribute("src") for i in (1, 3, 4))
    assert before.startswith("data:image/png") and before == shown == unasked
