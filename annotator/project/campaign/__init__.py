"""Sharing work out, and following it."""
