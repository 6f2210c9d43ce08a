"""Grades and scores in, means, intervals, tests and agreement out."""
