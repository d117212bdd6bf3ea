"""Results in the form of Gradescope's results.json."""

from typing import Any

from ...model.result import Result, Reveal
from ...reports import wording
from ...reports.reveal import revealed
from ...reports.text import exercise_text

# Every format but "text" would render a student's words as HTML.
_COMMON = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "stdout_visibility": "hidden",
}


def gradescope_results(public: Result, graded: Result, feedback: Reveal) -> dict[str, Any]:
    """All that shows before publication comes from `public`, whose workers never met a graded case."""
    tests = [
        _test(f"Self-check: {e.name}", exercise_text(e), "visible", e.status in ("passed", "unchecked"))
        for e in public.exercises
    ]
    tests += [
        _test(f"Written: {q.name}", q.answer or "Not answered.", "visible", bool(q.answer)) for q in public.written
    ]
    tests += [
        _test(e.name, exercise_text(e), "after_published", e.status == "passed", e.score, e.max_score)
        for e in revealed(graded, feedback).exercises
    ]
    opening = wording.UNREADABLE if public.status == "unreadable" else wording.SELF_CHECK
    lines = [opening, public.problem, *(f"Note: {note}" for note in public.notes)]
    output = wording.harmless("\n".join(filter(None, lines)))
    return _COMMON | {"output": output, "tests": tests, "extra_data": {"status": graded.status}}


def fault_results() -> dict[str, Any]:
    """Gradescope insists on a number, so the words say that it is no mark."""
    test = _test("The grader went wrong", wording.GRADER_FAULT, "visible", False)
    return _COMMON | {"output": wording.GRADER_FAULT, "tests": [test], "extra_data": {"status": "grader_fault"}}


def _test(
    name: str, output: str, visibility: str, passed: bool, score: float = 0, max_score: float = 0
) -> dict[str, Any]:
    return {
        "name": name,
        "score": score,
        "max_score": max_score,
        "status": "passed" if passed else "failed",
        "visibility": visibility,
        "output": wording.harmless(output),
    }
