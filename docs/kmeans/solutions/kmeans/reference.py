import numpy as np


def distances(X, centers):
    return np.linalg.norm(X[:, None] - centers, axis=-1)


def assign(X, centers):
    """For each point, the index of the nearest centre. In a tie, the lowest index.

    X: (m, n) array, a row per point. centers: (k, n) array.
    Returns an (m,) array of whole numbers.
    """
    ### BEGIN SOLUTION
    return distances(X, centers).argmin(axis=1)
    ### END SOLUTION


def move_centers(X, labels, centers):
    """Each centre, moved to the mean of the points that have its label. A centre with no points stays where it is.

    X: (m, n) array. labels: (m,) whole numbers below k. centers: (k, n) array. Both tables may hold integers.
    Returns a new (k, n) array of floats.
    """
    ### BEGIN SOLUTION
    return np.array([X[labels == j].mean(axis=0) if j in labels else old for j, old in enumerate(centers)])
    ### END SOLUTION


class KMeans:
    """k-means, from a start that is spread out."""

    def __init__(self, k):
        self.k = k

    def fit(self, X):
        """Repeat the two steps until no centre moves, and keep the (k, n) result in `self.centers`.

        X: (m, n) array of floats, with at least k different points. Fitting again starts afresh.
        """
        ### BEGIN SOLUTION
        centers = X[:1]
        while len(centers) < self.k:
            centers = np.vstack([centers, X[distances(X, centers).min(axis=1).argmax()]])
        while not np.array_equal(centers, moved := move_centers(X, assign(X, centers), centers)):
            centers = moved
        self.centers = centers
        return self
        ### END SOLUTION

    def predict(self, X):
        """For each row of X, the index of the nearest of `self.centers`, as an (m,) array."""
        ### BEGIN SOLUTION
        return assign(X, self.centers)
        ### END SOLUTION
