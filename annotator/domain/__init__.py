"""Frozen values, scales, languages and errors."""
