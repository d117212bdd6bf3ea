"""A result as terminal text. Standard library only, since it ships in the handout."""

from collections.abc import Iterator
from textwrap import indent

from ..model.result import Counterexample, ExerciseResult, Result, Reveal
from . import wording
from .reveal import revealed, shown_problem
from .wording import harmless, points

_TAGS = {"passed": "PASS", "partial": "PART", "failed": "FAIL", "blank": "TODO", "unchecked": "SEEN"}
_MARGIN = " " * 6


def result_text(result: Result, reveal: Reveal = "full") -> str:
    return harmless("\n\n".join(filter(None, _paragraphs(revealed(result, reveal)))))


def exercise_text(exercise: ExerciseResult) -> str:
    score = f"  {points(exercise.score)} / {points(exercise.max_score)}" if exercise.max_score else ""
    heading = f"{_TAGS[exercise.status]}  {exercise.name}{score}  {wording.verdict(exercise)}"
    if exercise.status in ("passed", "unchecked"):
        return harmless(heading)
    # Indented, so that no line a student prints can pass for a heading.
    body = indent(harmless("\n".join(filter(None, _explanation(exercise)))), _MARGIN)
    return f"{harmless(heading)}\n{body}".rstrip()


def _paragraphs(result: Result) -> Iterator[str]:
    heading = f"{result.title}: {result.student}" if result.student else result.title
    if result.status == "grader_fault":
        yield from (heading, wording.GRADER_FAULT, shown_problem(result))
        return
    score = f"{points(result.score)} / {points(result.max_score)}"
    standing = f"Self-check: {score}\n{wording.SELF_CHECK}" if result.public else f"Score: {score}"
    yield f"{heading}\n{standing}"
    if result.status == "unreadable":
        yield wording.UNREADABLE
    yield result.problem
    yield "\n".join(_labelled("Note: ", note) for note in result.notes)
    yield _exercises(result.exercises)
    for written in result.written:
        state = "answered; your instructor marks it" if written.answer.strip() else "not answered"
        yield f"Written question `{written.name}` (worth {points(written.max_score)}, not counted above): {state}"
    if first := wording.first_to_fix(result.exercises):
        # Last, because the end is what stays on a terminal's screen.
        yield f"{'Write next' if first.status == 'blank' else 'Fix first'}: `{first.name}`"


def _exercises(exercises: list[ExerciseResult]) -> str:
    first = wording.first_to_fix(exercises)
    blanks = [exercise.name for exercise in exercises if wording.is_plain_blank(exercise) and exercise is not first]
    grouped = blanks if len(blanks) > 2 else []
    texts = [exercise_text(exercise) for exercise in exercises if exercise.name not in grouped]
    if grouped:
        texts.append(f"{_TAGS['blank']}  Not started: {', '.join(grouped)}")
    return "\n".join(f"{text}\n" if "\n" in text else text for text in texts).rstrip()


def _explanation(exercise: ExerciseResult) -> Iterator[str]:
    yield exercise.summary
    yield wording.dependence(exercise)
    yield from (_labelled("Hint: ", hint) for hint in exercise.hints)
    if exercise.status == "blank":
        return
    clearest = wording.clearest_failure(exercise)
    for check in exercise.checks:
        yield f"{'[ok]' if check.passed else '[no]'} {check.title}{' (edge case)' if check.edge else ''}"
        if not check.passed:
            yield indent(check.note, " " * 5)
        if check is clearest and check.counterexample:
            yield indent("\n".join(filter(None, _counterexample(check.counterexample))), " " * 5)
    if exercise.printed:
        yield f"Your code printed:\n{indent(exercise.printed.rstrip(), '  | ')}"


def _counterexample(example: Counterexample) -> Iterator[str]:
    yield f"{example.call}{', with' if example.inputs else ''}" if example.call else ""
    yield from (_labelled(f"  {name} = ", value) for name, value in example.inputs.items())
    yield _labelled("Expected: ", example.expected)
    yield _labelled("Yours:    ", example.actual)
    if error := example.error:
        yield _labelled("Raised:   ", f"{error.kind}: {error.message}" if error.message else error.kind)
        yield _labelled("At:       ", ": ".join(filter(None, (error.where, error.line.strip()))))
    yield example.detail
    if example.snippet:
        yield f"To see it yourself, run:\n{indent(example.snippet.rstrip(), '  ')}"


def _labelled(label: str, value: str) -> str:
    """Keeps the rows of a matrix in line after its label."""
    return label + value.replace("\n", "\n" + " " * len(label)) if value else ""
