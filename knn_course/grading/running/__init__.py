"""Running a student's notebook.

A `run` drives a `process`, which starts in a `sandbox` under a `seccomp` filter. Inside it, the
`worker` runs the notebook's `statements`, and watches for `borrowing` and `rebinding`.
"""
