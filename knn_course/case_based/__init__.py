"""Solving a new problem by recalling old ones (lecture: "Case Base Reasoning").

The cycle is Aamodt and Plaza's (1994):

    retrieve   find the stored cases most like the problem
    reuse      adapt their solutions to it, and propose one
    revise     try the proposal, and correct it if it fails
    retain     store the problem with its true solution, for next time

    similarity = sum of w_j sim_j / sum of w_j,  over the attributes j that the problem answers

`case_base` runs the cycle, `similarity` defines each sim_j, and `adaptation` adapts numbers.
"""

from .adaptation import Linear, learn_slopes
from .case_base import CaseBase
from .cases import Case, History, Match, Proposal
from .similarity import Ordered

__all__ = ["Case", "CaseBase", "History", "Linear", "Match", "Ordered", "Proposal", "learn_slopes"]
