"""Setting homework: a `roster` and some exercises make an `assignment`, and its `handout`."""
