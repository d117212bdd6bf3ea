"""A made-up student, with one slip in `distance`. It is not charged again in `path_length`."""


def distance(a, b):
    gaps = a - b
    return gaps @ gaps


def path_length(points):
    length = 0
    for i in range(len(points) - 1):
        length += distance(points[i], points[i + 1])
    return length


choice_detour = "b"
