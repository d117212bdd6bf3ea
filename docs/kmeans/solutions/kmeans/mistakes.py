import numpy as np
import reference

from autograder import mistake


@mistake("assign", hint="This adds up absolute differences. Straight-line distance adds up their squares.")
def city_block_distance(X, centers):
    return np.abs(X[:, None] - centers).sum(axis=2).argmin(axis=1)


@mistake("move_centers", hint="Each centre is one mean of all its coordinates. Average each column: `axis=0`.")
def mean_of_everything(X, labels, centers):
    return np.array([0 * old + X[labels == j].mean() if j in labels else old for j, old in enumerate(centers)])


@mistake("move_centers", hint="A centre with no points becomes NaN, the mean of nothing. Leave it where it is.")
def mean_of_no_points(X, labels, centers):
    return np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])


@mistake("KMeans", hint="The centres start at the first k points, which may all lie in one group. Spread them out.")
class StartsAtTheFirstPoints(reference.KMeans):
    def fit(self, X):
        self.centers = X[: self.k]
        for _ in range(100):
            self.centers = reference.move_centers(X, self.predict(X), self.centers)
        return self
