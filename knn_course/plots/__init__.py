"""Every figure of the course, one call each. Each draws on `ax`, or a new figure, and returns it.

The figures with several panels take and return a list of Axes.
"""

from .attributes import selection_path, weight_bars, with_and_without
from .bayes import against_bayes, approach_to_limit, bayes_overlap, cover_hart_bounds
from .beyond_vectors import distance_matrix, edit_table, word_arrows
from .chances import chance_square, counts_and_chances
from .curse import average_distance_by_dimension, distance_histograms, small_cubes
from .curves import confusion, error_curve, lines, losses, regression_curve
from .decisions import precision_against_recall, rare_class, reliability, roc, shares_by_class
from .densities import (
    bayes_rule_panels,
    density_curve,
    density_map,
    density_panels,
    kernel_bumps,
    likelihood_curve,
)
from .density_windows import three_windows
from .directions import direction_images, principal_directions, whitening
from .edited import covers, edited_surfaces, removed_rows, size_against_accuracy
from .embeddings import cosine_grid, cosine_histograms, labeled_arrows
from .hashing import hash_planes, hash_questions, hash_tables
from .held_out import mistakes, residuals
from .images import image_neighbors, image_row
from .local_models import local_fit, rbf_bumps
from .points import neighborhood, scatter, unit_balls
from .projections import projection_slices
from .reasoning import case_adaptation, case_cycle, case_learning, case_similarities
from .regions import (
    decision_surface,
    surface_panels,
    surfaces_by_k,
    voronoi_diagram,
    voronoi_panels,
)
from .resampling import fold_diagram, refit_fans
from .searching import (
    recall_against_work,
    search_step,
    sorted_window,
    tree_partition,
    tree_search,
    tree_steps,
)
from .segments import boundary_segments, exact_boundary
from .style import panels, shared_legend
from .trees import box_distances, tree_and_partition, tree_diagram
from .vector_indexes import graph_step, graph_steps, probed_cells
from .weights import close_ups, regression_panels, rings, weight_functions, weighted_query
from .widget_frames import condensing_step, query_on_surface

__all__ = [
    "against_bayes",
    "approach_to_limit",
    "average_distance_by_dimension",
    "bayes_overlap",
    "bayes_rule_panels",
    "boundary_segments",
    "box_distances",
    "case_adaptation",
    "case_cycle",
    "case_learning",
    "case_similarities",
    "chance_square",
    "close_ups",
    "condensing_step",
    "confusion",
    "cosine_grid",
    "cosine_histograms",
    "counts_and_chances",
    "cover_hart_bounds",
    "covers",
    "decision_surface",
    "density_curve",
    "density_map",
    "density_panels",
    "direction_images",
    "distance_histograms",
    "distance_matrix",
    "edit_table",
    "edited_surfaces",
    "error_curve",
    "exact_boundary",
    "fold_diagram",
    "graph_step",
    "graph_steps",
    "hash_planes",
    "hash_questions",
    "hash_tables",
    "image_neighbors",
    "image_row",
    "kernel_bumps",
    "labeled_arrows",
    "likelihood_curve",
    "lines",
    "local_fit",
    "losses",
    "mistakes",
    "neighborhood",
    "panels",
    "precision_against_recall",
    "principal_directions",
    "probed_cells",
    "projection_slices",
    "query_on_surface",
    "rare_class",
    "rbf_bumps",
    "recall_against_work",
    "refit_fans",
    "regression_curve",
    "regression_panels",
    "reliability",
    "removed_rows",
    "residuals",
    "rings",
    "roc",
    "scatter",
    "search_step",
    "selection_path",
    "shared_legend",
    "shares_by_class",
    "size_against_accuracy",
    "small_cubes",
    "sorted_window",
    "surface_panels",
    "surfaces_by_k",
    "three_windows",
    "tree_and_partition",
    "tree_diagram",
    "tree_partition",
    "tree_search",
    "tree_steps",
    "unit_balls",
    "voronoi_diagram",
    "voronoi_panels",
    "weight_bars",
    "weight_functions",
    "weighted_query",
    "whitening",
    "with_and_without",
    "word_arrows",
]
