"""Bundles, other exports and the report. `export` is the door."""
