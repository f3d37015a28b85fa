"""Collecting: the files `handed_in`, their `senders`, and from both the `submissions`."""
