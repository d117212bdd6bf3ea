"""A made-up student, who stopped halfway."""

import math


def distance(a, b):
    return math.hypot(*(a - b))


def path_length(points):
    raise NotImplementedError


choice_detour = None
