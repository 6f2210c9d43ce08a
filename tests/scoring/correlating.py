import numpy as np

from annotator.scoring.statistics.correlation import across


def correlate(xs, ys, method):
    """Of independent points. None for few of them, or if one side is constant."""
    points = np.array([xs, ys], float).T
    return across(points, [(0, 1)], method, [np.arange(len(xs))]).estimates()[0]
