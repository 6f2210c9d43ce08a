"""Importing, exporting and repairing files."""
