"""A made-up student, whose `path_length` crashes."""

import numpy as np


def distance(a, b):
    return np.linalg.norm(b - a)


def path_length(points):
    length = 0
    for i in range(len(points)):
        length += distance(points[i], points[i + 1])
    return length


choice_detour = "a"
