import numpy as np


def distance(a, b):
    """The straight-line distance between two points.

    a, b: (n,) arrays, for any n from 1 up.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return np.sqrt(np.sum((a - b) ** 2))
    ### END SOLUTION


def path_length(points):
    """The length of the path through the points, in order. It does not return to its start.

    points: (m, n) array, a row per point. A path of one point has length 0.
    Returns one number.
    """
    ### BEGIN SOLUTION
    return sum(distance(points[i - 1], points[i]) for i in range(1, len(points)))
    ### END SOLUTION


choice_detour = "b"
