"""A made-up student, with everything right."""

import numpy as np


def distance(a, b):
    return np.linalg.norm(a - b)


def path_length(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


choice_detour = "b"
