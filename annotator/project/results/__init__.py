"""Grades and scores, and the tables, tests and charts that follow from them."""
