"""The table reader. `reader.read_table` is the way in, and docs/own_data.md has the rules."""
