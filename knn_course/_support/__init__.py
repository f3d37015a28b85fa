"""Plumbing: input checks, scikit-learn's conventions, types, display and bundled files."""
