"""Every figure of the course, one call each. Each draws on `ax`, or a new figure, and returns it.

The figures with several panels take and return a list of Axes.
"""

from .attributes import selection_path, weight_bars
from .bayes import against_bayes, approach_to_limit, bayes_overlap, cover_hart_bounds
from .beyond_vectors import distance_matrix, edit_table
from .curse import average_distance_by_dimension, distance_histograms
from .curves import confusion, error_curve, lines, losses, regression_curve
from .densities import (
    bayes_rule_panels,
    density_curve,
    density_map,
    density_panels,
    kernel_bumps,
    likelihood_curve,
)
from .edited import covers, edited_surfaces, size_against_accuracy
from .held_out import mistakes, residuals
from .local_models import local_fit, rbf_bumps
from .points import neighborhood, scatter, unit_balls
from .reasoning import case_adaptation, case_learning, case_similarities
from .regions import (
    decision_surface,
    surface_panels,
    surfaces_by_k,
    voronoi_diagram,
    voronoi_panels,
)
from .searching import (
    recall_against_work,
    search_step,
    sorted_window,
    tree_partition,
    tree_search,
    tree_steps,
)
from .style import panels, shared_legend
from .weights import regression_panels, weight_functions, weighted_query
from .widget_frames import condensing_step, query_on_surface

__all__ = [
    "against_bayes",
    "approach_to_limit",
    "average_distance_by_dimension",
    "bayes_overlap",
    "bayes_rule_panels",
    "case_adaptation",
    "case_learning",
    "case_similarities",
    "condensing_step",
    "confusion",
    "cover_hart_bounds",
    "covers",
    "decision_surface",
    "density_curve",
    "density_map",
    "density_panels",
    "distance_histograms",
    "distance_matrix",
    "edit_table",
    "edited_surfaces",
    "error_curve",
    "kernel_bumps",
    "likelihood_curve",
    "lines",
    "local_fit",
    "losses",
    "mistakes",
    "neighborhood",
    "panels",
    "query_on_surface",
    "rbf_bumps",
    "recall_against_work",
    "regression_curve",
    "regression_panels",
    "residuals",
    "scatter",
    "search_step",
    "selection_path",
    "shared_legend",
    "size_against_accuracy",
    "sorted_window",
    "surface_panels",
    "surfaces_by_k",
    "tree_partition",
    "tree_search",
    "tree_steps",
    "unit_balls",
    "voronoi_diagram",
    "voronoi_panels",
    "weight_bars",
    "weight_functions",
    "weighted_query",
]
