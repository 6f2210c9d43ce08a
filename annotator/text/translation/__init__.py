"""Aligning, checking and recalling translations."""
