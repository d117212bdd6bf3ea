import numpy as np
from reference import distance

from autograder import mistake


@mistake("distance", hint="This is the squared distance. Take its square root.")
def no_root(a, b):
    return np.sum((a - b) ** 2)


@mistake("distance", hint="The root is taken of each coordinate. Add up the squares first, then take one root.")
def root_too_early(a, b):
    return np.sum(np.sqrt((a - b) ** 2))


@mistake("path_length", hint="The path returns to its start. In Python, index -1 is the last point.")
def closed_path(points):
    return sum(distance(points[i - 1], points[i]) for i in range(len(points)))
