from hypothesis import strategies as st

from autograder import arrays, check, choice, close, columns, exercise, matches_reference, rows


@st.composite
def pairs(draw, integers=False):
    n = draw(columns())
    return draw(arrays(n, integers=integers)), draw(arrays(n, integers=integers))


@st.composite
def paths(draw, least=2, most=None):
    return draw(arrays((draw(rows(least, most)), draw(columns()))))


exercise("distance", formula=r"d(a, b) = \sqrt{\sum_j (a_j - b_j)^2}")
matches_reference("distance", pairs())
matches_reference("distance", pairs(integers=True), title="Works on integer arrays", edge=True)


@check("distance", pair=pairs())
def symmetric(student, pair):
    """The distance is the same in both directions."""
    a, b = pair
    assert close(student.distance(a, b), student.distance(b, a)), "Swapping the points changed the answer."


matches_reference("path_length", st.tuples(paths()))
matches_reference("path_length", st.tuples(paths(1, 1)), title="A path of one point has length 0", edge=True)


@check("path_length", points=paths())
def reversible(student, points):
    """A path is as long backwards as forwards."""
    assert close(student.path_length(points), student.path_length(points[::-1])), "Reversing it changed the answer."


choice(
    "choice_detour",
    "A new point is put between two points of a path. What happens to the path's length?",
    a="It always grows",
    b="It grows, or stays the same",
    c="It may shrink",
    hints={"a": "What if the new point lies on the straight line between the two?"},
)
