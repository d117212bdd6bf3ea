"""Choice questions, which students answer by setting a variable."""

import re

from ..model.result import ExerciseResult
from ..suite.suite import Choice

# "B", "b)", "(b)", "b." and "b) the option's text" all name option b.
_LETTER = re.compile(r"(?:option\s+|answer:?\s+)?[(\[]?([a-z])(?:\s*[-–)\].:]\s*(.*))?", re.DOTALL)


def judge_choice(choice: Choice, answer: str, reason: str) -> ExerciseResult:
    """`reason` is why the variable could not be set, if it could not."""
    result = ExerciseResult(choice.name, 0, choice.points if choice.key else 0, "failed", kind="choice")
    letter = _letter(choice, answer)
    how = f'Set `{choice.name}` to one letter in quotes, such as `"a"`. The options are {", ".join(choice.options)}.'
    if not answer and not reason:
        result.status, result.summary = "blank", f"Not answered. {how}"
    elif letter is None:
        result.summary = f"The answer could not be read{f': {reason}' if reason and not answer else ''}."
        result.hints, result.causes = [how], ["not one of the options"]
    elif not choice.key:
        result.status, result.summary = "unchecked", f"You answered {letter}. Only the final grading has the key."
    elif letter == choice.key:
        result.status, result.score = "passed", choice.points
    else:
        result.summary = f"You answered {letter}, which is not right."
        result.behaviour = letter
        if letter in choice.hints:
            result.hints, result.causes, result.behaviour = [choice.hints[letter]], [f"chose {letter}"], ""
    return result


def _letter(choice: Choice, answer: str) -> str | None:
    texts = {_plain(text): letter for letter, text in choice.options.items()}
    if _plain(answer) in choice.options:
        return _plain(answer)
    if _plain(answer) in texts:
        return texts[_plain(answer)]
    named = _LETTER.fullmatch(answer.strip().lower())
    if named and named[1] in choice.options and (not named[2] or texts.get(_plain(named[2])) == named[1]):
        return named[1]
    return None


def _plain(text: str) -> str:
    return " ".join(text.lower().split()).strip(".'\"")
