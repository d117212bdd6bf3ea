import pytest
from reports.samples import blank, example, result_of, typical, wrong

from autograder.model.grade import Grade
from autograder.model.result import CodeError, ExerciseResult, Plot
from autograder.reports.reveal import revealed
from autograder.reports.student import student_report
from autograder.reports.text import result_text

VIEWS = [result_text, lambda result, level: student_report(Grade.of(result), level)]


def telling_result():
    error = CodeError("CASE-kind", "CASE-message", "CASE-where", "CASE-line")
    case = example(call="CASE-call", inputs={"X": "CASE-X"}, snippet="CASE-snippet", expected="CASE-expected")
    case.actual, case.error, case.detail = "CASE-actual", error, "CASE-detail"
    plot = Plot("CASE-plot", "x", "y", [0, 1], [[0, 1]], [[1, 1]])
    exercise = wrong("cost", case, hints=["HINT"], summary="CASE-summary", printed="CASE-print", plots=[plot])
    exercise.checks[0].title, exercise.checks[0].note = "TITLE", "CASE-note"
    return result_of(exercise)


@pytest.mark.parametrize("view", [*VIEWS, lambda result, level: repr(revealed(result, level))])
@pytest.mark.parametrize(
    ("level", "shown"),
    [("full", {"CASE", "HINT", "TITLE"}), ("hints", {"HINT", "TITLE"}), ("checks", {"TITLE"}), ("score", set())],
)
def test_each_level_shows_its_share_and_no_more(view, level, shown):
    text = view(telling_result(), level)
    assert {word for word in ("CASE", "HINT", "TITLE") if word in text} == shown
    assert "cost" in text


@pytest.mark.parametrize("level", ["hints", "checks", "score"])
def test_scores_stay_and_the_original_is_untouched(level):
    result = typical()
    shown = revealed(result, level)
    assert [(each.name, each.score) for each in shown.exercises] == [(e.name, e.score) for e in result.exercises]
    assert result == typical()


def test_hints_keep_the_summary_of_a_function_that_met_no_case():
    result = result_of(blank("a", summary="Not found."), ExerciseResult("b", 0, 2, "failed", summary="Uses a solver."))
    assert [each.summary for each in revealed(result, "hints").exercises] == ["Not found.", "Uses a solver."]


def test_a_misspelt_level_shows_the_least():
    assert revealed(typical(), "hint") == revealed(typical(), "score")


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("level", ["full", "score"])
def test_a_grader_fault_shows_no_score_and_no_traceback(view, level):
    text = view(result_of(blank("cost"), status="grader_fault", problem="return X.T @ error"), level)
    assert "not a zero" in text
    assert "X.T" not in text
    assert " / 2" not in text
