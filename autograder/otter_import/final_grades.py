"""Otter's own table of grades. As in Otter, it holds the tests' scores before any scaling, lateness or decision."""

from pathlib import Path

from ..batch.files import write_file
from ..gradebook.attempts import StoredAttempt, counting_attempts, with_files
from ..gradebook.database import Gradebook
from ..gradebook.results import read_result
from ..intake.paths import suffix
from ..lms.tables import encode_rows, guard
from ..model.result import Result
from .assignment import Assignment


def write_final_grades(book: Gradebook, assignment: Assignment) -> Path:
    worth = dict(sorted((question.name, question.possible) for question in assignment.questions.values()))
    rows = []
    for attempt in counting_attempts(book, assignment.name):
        if result := read_result(book, attempt.id):
            rows.append([guard(_file(book, attempt, result)), *_cells(result, list(worth))])
    head = [
        ["file", *map(guard, worth), "total_points_earned", "percent_correct", "grading_status"],
        ["points-per-question", *map(_number, [*worth.values(), sum(worth.values()), 1]), "--"],
    ]
    path = book.folder / assignment.name / "final_grades.csv"
    write_file(book, path, encode_rows([*head, *sorted(rows)], ",", "utf-8"))
    return path


def _file(book: Gradebook, attempt: StoredAttempt, result: Result) -> str:
    """Named after the student, since a whole class may hand in `hw01.ipynb`."""
    handed_in = list(with_files(book, attempt).files)
    return attempt.student + suffix(handed_in[0] if len(handed_in) == 1 else result.file)


def _cells(result: Result, questions: list[str]) -> list[str]:
    if result.status == "grader_fault":
        return [*[""] * (len(questions) + 2), guard(result.problem)]
    scores = {exercise.name: exercise.score for exercise in result.exercises}
    earned, possible = sum(scores.values()), sum(exercise.max_score for exercise in result.exercises)
    cells = [_number(scores[name]) if name in scores else "" for name in questions]
    status = "Completed" if result.status == "graded" else guard(result.problem)
    return [*cells, _number(earned), _number(round(earned / possible, 4) if possible else 0), status]


def _number(value: float) -> str:
    return repr(float(value))
