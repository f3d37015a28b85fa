"""Reporting: `scoring` turns a run into points, which go into `reports` and `feedback`."""
