"""Setting homework and grading it. docs/grading.md is the manual.

The four stages are `setting`, `collecting`, `running` and `reporting`. `batch` takes a whole class
through the last three, and `storage` writes the files.
"""
