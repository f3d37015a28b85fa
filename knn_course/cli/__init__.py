"""The `knn-course` command. `program` puts it together from the other modules here."""

from .program import main

__all__ = ["main"]
