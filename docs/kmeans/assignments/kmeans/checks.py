import numpy as np
import reference
from hypothesis import assume
from hypothesis import strategies as st

from autograder import arrays, check, close, columns, counts, exercise, matches_reference, rows


@st.composite
def tables(draw, least=1):
    return draw(arrays((draw(rows(least)), draw(columns()))))


@st.composite
def points_and_centers(draw):
    X = draw(tables())
    centers = draw(arrays((draw(counts(2, 5)), X.shape[1])))
    nearest = np.sort(reference.distances(X, centers))
    assume(np.all(nearest[:, 1] - nearest[:, 0] > 1e-6))
    return X, centers


@st.composite
def ties(draw):
    """A point midway between two centres. Whole numbers keep the tie exact by any method."""
    point, offset = draw(arrays((2, draw(columns())), integers=True)).astype(float)
    assume(offset.any())
    return point[None], np.array([point - offset, point + offset])


@st.composite
def labelled(draw, empty=0, integers=False):
    k, n = draw(counts(1, 4)), draw(columns())
    labels = np.append(draw(arrays(draw(rows()), 0, k - 1, integers=True)), np.arange(k))
    return draw(arrays((len(labels), n), integers=integers)), labels, draw(arrays((k + empty, n), integers=integers))


@st.composite
def far_groups(draw):
    """Points, and the group of each. The groups lie so far apart that every spread-out start finds them."""
    X, groups, _ = draw(labelled())
    assume(groups.max() > 0)
    return X + 50 * groups[:, None], groups


@st.composite
def clouds(draw):
    """Points with no groups to find, and a k. Where the centres end depends on the start."""
    X, k = draw(tables(20)), draw(counts(1, 3))
    assume(len(np.unique(X, axis=0)) > k)
    return X, k


matches_reference("assign", points_and_centers())
matches_reference("assign", ties(), title="A tie goes to the lowest index", edge=True)

matches_reference("move_centers", labelled())
matches_reference("move_centers", labelled(empty=1), title="A centre with no points stays put", edge=True)
matches_reference("move_centers", labelled(integers=True), title="Works on integer arrays", edge=True)

# Many answers are right, so the class has properties alone. They are shared, for the self-check to run them.
exercise("KMeans", iterates=True)


@check("KMeans", data=far_groups(), weight=3, cases=25, shared=True)
def finds_clear_groups(student, data):
    """Groups that lie far apart are found, under any numbering."""
    X, groups = data
    labels = student.KMeans(int(groups.max()) + 1).fit(X).predict(X)
    assert np.array_equal(labels[:, None] == labels, groups[:, None] == groups), f"The groups are {groups}."


@check("KMeans", cloud=clouds(), weight=2, cases=25, shared=True)
def settles(student, cloud):
    """After fitting, each centre is the mean of its own points."""
    X, k = cloud
    model = student.KMeans(k).fit(X)
    centers, labels = model.centers, model.predict(X)
    assert len(set(labels)) >= min(k, 2), "Every point has the same label."
    for j in set(labels):
        assert close(centers[int(j)], np.average(X, 0, labels == j)), f"Centre {j:g} would still move."


@check("KMeans", first=far_groups(), shift=arrays((), 200, 300), shared=True)
def fits_afresh(student, first, shift):
    """A second fit forgets the first, and new points join the group that they lie in."""
    X, groups = first
    model = student.KMeans(int(groups.max()) + 1).fit(X).fit(X + shift)
    labels = model.predict(X[::-1] + shift + 1)[::-1]
    assert np.array_equal(labels[:, None] == labels, groups[:, None] == groups), f"The groups are {groups[::-1]}."
