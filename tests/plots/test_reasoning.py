"""The diagram of case-based reasoning."""

from matplotlib.text import Annotation

from knn_course import plots


def test_the_arrows_of_the_cycle_lead_through_the_four_steps_and_back():
    texts = plots.case_cycle().texts
    steps = {t.get_position(): t.get_text().split()[1] for t in texts if t.get_bbox_patch()}
    arrows = {steps[t.xyann]: steps[t.xy] for t in texts if isinstance(t, Annotation)}
    order = ["Retrieve", "Reuse", "Revise", "Retain", "Retrieve"]
    assert arrows == dict(zip(order, order[1:]))
