"""Metrics and statistics: texts and numbers in, numbers out."""
