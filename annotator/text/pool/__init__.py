"""Duplicates, likeness and events among articles."""
