"""Finding a slip in a student's code by undoing it.

trials   tries changed copies of the function, until one is right
rules    the slips, each with the changes that would undo it
moves    the changes that move whole statements
code     source text, the places in it, and edits to it
"""

from .trials import repair

__all__ = ["repair"]
