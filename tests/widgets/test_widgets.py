import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backend_bases import MouseEvent
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier

from knn_course import KDTree, datasets, indexes, widgets
from knn_course.plots.widget_frames import condensing_step

pytestmark = pytest.mark.filterwarnings("ignore:Passing unrecognized arguments")  # within ipympl


def drawn(ax, label):
    return next(artist for artist in ax.get_children() if artist.get_label() == label)


def pixels(ax):
    """The center of each pixel of a surface, and the number of its class."""
    image = ax.images[0]
    (left, right, bottom, top), codes = image.get_extent(), np.asarray(image.get_array())
    steps = (np.arange(len(codes)) + 0.5) / len(codes)
    x1, x2 = np.meshgrid(left + (right - left) * steps, bottom + (top - bottom) * steps)
    return np.column_stack([x1.ravel(), x2.ravel()]), codes.ravel()


def move(view, **values):
    for name, value in values.items():
        view.controls[name].value = value


@pytest.mark.parametrize(("p", "scale"), [(1, 0.2), (3, 5), (np.inf, 2)])
def test_the_surface_is_scikit_learns_on_rescaled_data(p, scale):
    moons = datasets.moons(m=30, noise=0.4)
    explorer = widgets.surface(moons.X, moons.y)
    before = explorer.picture()
    move(explorer, k=30, p=p, scale=scale, weights="inverse")
    peer = KNeighborsClassifier(30, p=p, weights="distance").fit(moons.X * [1, scale], moons.y)
    Q, codes = pixels(explorer.ax)
    assert np.array_equal(codes, peer.predict(Q * [1, scale]))
    assert explorer.picture() != before


def test_vary_picks_the_controls():
    X, y = [[0, 0], [1, 1]], ["a", "b"]
    assert list(widgets.surface(X, y, vary="scale").controls) == ["scale"]
    with pytest.raises(ValueError, match="vary.*'q'"):
        widgets.surface(X, y, vary=["q"])


def test_the_bandwidth_is_the_C_of_the_gaussian_weights():
    x, y = np.array([0, 1, 3.0]), np.array([2, 0, 5.0])
    explorer = widgets.bandwidth(x[:, None], y)
    move(explorer, C=(C := explorer.controls["C"].options[17][1]))
    grid, curve = drawn(explorer.ax, "prediction").get_data()
    w = np.exp(-((grid[:, None] - x) ** 2) / C)
    assert curve == pytest.approx(w @ y / w.sum(axis=1))


def test_the_density_bandwidth_is_the_sd_of_each_bump():
    x = np.array([0, 1, 3.0])
    explorer = widgets.density_bandwidth(x[:, None])
    move(explorer, h=(h := explorer.controls["h"].options[8][1]))
    grid, curve = drawn(explorer.ax, "estimate").get_data()
    assert curve == pytest.approx(norm.pdf(grid[:, None], x, h).mean(axis=1))


def test_dimension_one_has_the_mean_distance_of_a_third():
    explorer = widgets.dimension()
    move(explorer, n=1)
    assert explorer.ax.get_title() == "n = 1: mean distance 0.33, give or take 71%"
    assert drawn(explorer.ax, "n = 1").get_ydata()[:4].mean() == pytest.approx(2 / 3, abs=0.1)


def test_stepping_through_a_tree_ends_at_the_neighbor_across_the_split():
    eight = [[1, 2], [2, 4], [3, 8], [1, 7], [7, 1], [9, 3], [6, 6], [10, 9]]
    explorer = widgets.tree_query(KDTree(eight, leaf_size=2), [5, 7])
    for step, best, box in [(3, [3, 8], (1, 7, 2, 1)), (7, [6, 6], (7, 1, 2, 2))]:
        move(explorer, step=step)
        assert drawn(explorer.ax, "best so far").get_xydata().tolist() == [best]
        assert drawn(explorer.ax, "this node").get_path().get_extents().bounds == box
    with pytest.raises(TypeError, match="needs a tree"):
        widgets.tree_query(eight, [5, 7])


def test_stepping_along_a_graph_ends_at_the_nearest_row():
    chain = [[0, 0], [1, 1], [3, 0], [6, 1], [10, 0]]  # each row's nearest is the one before
    index = indexes.NeighborGraph(links=1, beam=1).build(chain)
    index.starts[:] = [0]
    explorer = widgets.graph_walk(index, [7, 0])
    assert len(explorer.controls["step"].options) == 5
    for step, best, visited, measured in [(3, 2, 2, 3), (5, 3, 4, 5), (1, 0, 0, 1)]:
        move(explorer, step=step)
        assert drawn(explorer.ax, "beam").get_xydata().tolist() == [chain[best]]
        assert drawn(explorer.ax, "visited").get_xydata().tolist() == chain[:visited]
        assert drawn(explorer.ax, "measured").get_xydata().tolist() == chain[:measured]
    with pytest.raises(TypeError, match=r"NeighborGraph\(\).build"):
        widgets.graph_walk(indexes.NeighborGraph(), [7, 0])


def test_stepping_through_condensing():
    X, y = [[0, 0], [4, 1], [6, 1], [9, 2]], ["a", "a", "b", "b"]
    explorer = widgets.condensing(X, y)
    for step, new, wrong in [(1, X[0], X[2:]), (2, X[2], [X[1]]), (3, X[1], [])]:
        move(explorer, step=step)
        assert drawn(explorer.ax, "just added").get_xydata().tolist() == [new]
        assert drawn(explorer.ax, "misclassified").get_xydata().tolist() == wrong
    with pytest.raises(ValueError, match="only 3 rows"):
        condensing_step(X, y, [0, 2, 1], step=4)


def mouse(board, *moves, **options):
    for kind, point in moves:
        place = board.ax.transData.transform(point)
        event = MouseEvent(f"{kind}_event", board.canvas, *place, **{"button": 1} | options)
        board.canvas.callbacks.process(event.name, event)
    board.canvas.draw()


def click(board, point, **options):
    mouse(board, ("button_press", point), ("button_release", point), **options)


def drag(board, start, end):
    mouse(board, ("button_press", start), ("motion_notify", end), ("button_release", end))


@pytest.fixture
def board():
    board = widgets.playground([[0, 0], [0, 6], [9, 3]], ["ash", "ash", "elm"], k=1)
    board.canvas.draw()
    return board


def test_the_regions_and_the_neighbors_follow_the_mouse(board):
    def neighbor():
        return drawn(board.ax, "neighbors").get_segments()[0][1]

    move(board, **{"class": 1})
    click(board, [4, 3])
    assert board.ax.get_title() == "k = 1: predict elm"
    assert neighbor() == pytest.approx([4, 3], abs=0.05)
    drag(board, [4, 3], [4, 5])
    mouse(board, ("motion_notify", [7, 1]))  # nothing is held any more
    assert neighbor() == pytest.approx([4, 5], abs=0.05)
    Q, codes = pixels(board.ax)
    assert np.array_equal(codes, KNeighborsClassifier(1).fit(board.X, [0, 0, 1, 1]).predict(Q))
    drag(board, board.query, [1, 1])
    assert neighbor().tolist() == [0, 0]
    click(board, [0, 0], modifiers=["shift"])
    assert board.y.tolist() == ["ash", "elm", "elm"]


def test_the_board_can_be_emptied_and_filled_again(board):
    move(board, k=25)
    for point in [*board.X, board.query]:
        click(board, point, button=3)
    assert len(board.X) == 0 and board.query.tolist() == [3, 3]
    click(board, [-2, 3])  # off the board
    click(board, [5, 5])
    assert board.y.tolist() == ["ash"] and board.ax.get_title() == "k = 1: predict ash"


def test_a_point_goes_as_far_as_the_mouse_went_while_it_was_held(board):
    click(board, [9.05, 3])
    assert board.X[2].tolist() == [9, 3]
    mouse(board, ("button_press", [9, 3]), ("button_release", [7, 1]))  # too quick for any motion
    assert board.X[2] == pytest.approx([7, 1], abs=0.05)
    mouse(board, ("button_press", [7, 1]), ("figure_leave", [-5, 1]), ("motion_notify", [2, 2]))
    assert board.X[2] == pytest.approx([7, 1], abs=0.05)


def test_the_playground_works_on_a_copy():
    X = np.array([[0, 0], [4, 3.0]])
    board = widgets.playground(X, [0, 1])
    board.canvas.draw()
    drag(board, [0, 0], [1, 2])
    assert board.X[0] == pytest.approx([1, 2], abs=0.05) and X[0].tolist() == [0, 0]


def test_a_stored_output_is_a_picture_and_a_word_on_running_the_cell(board, monkeypatch):
    shown = []
    monkeypatch.setattr(widgets.explorer, "display", lambda bundle, raw: shown.append(bundle))
    board._ipython_display_()
    bundle, advice = shown
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert bundle["text/plain"] == "<Playground: run this cell in Jupyter to play>"
    assert "run this cell again" in advice["text/markdown"]
    assert plt.get_backend().lower() == "agg" and plt.get_fignums() == []


def test_without_ipympl_sliders_move_the_playgrounds_query(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipympl", None)
    view = widgets.playground([[0, 0], [9, 1]], ["ash", "elm"], k=1)
    titles = []
    for end in (0, 40):
        view.controls["x1"].index = end
        titles.append(view.ax.get_title())
    assert titles == ["k = 1: predict ash", "k = 1: predict elm"]
    assert "install ipympl" in view.advice


def test_a_missing_library_is_named_with_its_cure():
    code = "import sys; sys.modules['ipywidgets'] = None; from knn_course import widgets"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "The widgets need ipywidgets" in done.stderr and "pip install ipywidgets" in done.stderr
