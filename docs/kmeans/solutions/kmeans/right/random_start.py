"""A random first centre, so other labels than the reference's. `fit` returns nothing, and the rest return lists."""

import math
import random


def assign(X, centers):
    return [min(range(len(centers)), key=lambda j: math.dist(point, centers[j])) for point in X]


def move_centers(X, labels, centers):
    groups = [[point for point, label in zip(X, labels, strict=True) if label == j] for j in range(len(centers))]
    return [list(sum(group) / len(group) if group else old) for group, old in zip(groups, centers, strict=True)]


class KMeans:
    def __init__(self, k):
        self.k = k

    def fit(self, X):
        self.centers = [random.choice(list(X))]
        for _ in range(self.k - 1):
            self.centers.append(max(X, key=lambda point: min(math.dist(point, c) for c in self.centers)))
        labels = None
        while labels != (labels := self.predict(X)):
            self.centers = move_centers(X, labels, self.centers)

    def predict(self, X):
        return assign(X, self.centers)
