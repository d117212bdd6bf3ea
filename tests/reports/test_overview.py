import pickle

from reports.samples import TITLES, blank, result_of, right, typical, wrong

from autograder.model.grade import Grade, Mark
from autograder.reports import tally
from autograder.reports.overview import class_page, report_link, summarise
from autograder.reports.pages import percent


def rows_of(**exercises):
    return [summarise(student, Grade.of(result_of(exercise))) for student, exercise in exercises.items()]


def test_a_row_is_small_and_survives_pickling():
    row = summarise("ana", Grade.of(typical()))
    assert pickle.loads(pickle.dumps(row)) == row
    assert len(pickle.dumps(row)) < 1500


def test_the_distribution_leaves_out_those_with_no_score():
    scores = [0, 0.1 + 0.7, 0.3, 1, None]
    found = tally.distribution([summarise("s", Grade(result_of(), score, 1)) for score in scores])
    assert found.bins == [1, 0, 0, 1, 0, 0, 0, 0, 1, 1]
    assert (found.median, found.mean, found.full_marks) == (0.55, 0.525, 1)


def test_checks_are_counted_over_those_who_tried():
    fault = summarise("e", Grade.of(result_of(wrong("f"), status="grader_fault")))
    (rate,) = tally.pass_rates([*rows_of(a=right("f"), b=right("f"), c=wrong("f"), d=blank("f")), fault])
    assert rate.statuses == {"passed": 2, "partial": 1, "blank": 1}
    assert [(rate.passed[title], rate.tried[title]) for title in TITLES] == [(2, 3), (3, 3), (3, 3), (2, 3)]


def test_the_commonest_mistake_comes_first():
    rows = rows_of(a=wrong("f", causes=["sign"]), b=wrong("f", causes=["m", "m"]), c=wrong("f", causes=["m"]))
    assert tally.mistakes(rows) == [("f", "m", ["b", "c"]), ("f", "sign", ["a"])]


def test_only_equal_known_behaviour_is_called_the_same():
    rows = rows_of(
        a=wrong("f"),
        b=wrong("f"),
        c=wrong("f", behaviour="x"),
        d=wrong("f", behaviour="x"),
        e=wrong("g", behaviour="x"),
        hinted=wrong("f", hints=["."], causes=["m"]),
        waiting=wrong("f", fix_first=["e"]),
        absent=blank("f"),
    )
    groups = [(group.exercise, "same" in group.label, group.students) for group in tally.unexplained(rows)]
    assert groups == [("f", True, ["c", "d"]), ("f", False, ["a", "b"]), ("g", False, ["e"])]


def test_an_override_is_starred():
    grade = Grade(result_of(blank("f")), 1.5, 2, marks={"f": Mark(1.5)})
    assert ">1.5*<" in class_page("A", [summarise("ana", grade)])


def test_links_are_quoted_and_can_be_replaced():
    assert report_link("a b/#?é") == "reports/a%20b%2F%23%3F%C3%A9.html"
    assert 'href="/r/ana"' in class_page("A", rows_of(ana=right("f")), link=lambda student: f"/r/{student}")


def test_an_empty_class_has_a_page():
    assert "0 submissions" in class_page("A", [])


def test_nearly_all_is_not_all():
    assert [percent(share) for share in (0, 1 / 3000, 2999 / 3000, 1)] == ["0%", "1%", "99%", "100%"]
