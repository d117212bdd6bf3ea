"""A student's attempts and an assignment's decisions, put into words."""

import io
import zipfile
from datetime import datetime

from .attempts import StoredAttempt, attempts_of, counting_attempt, storable, with_files
from .database import Gradebook, GradebookError
from .decisions import Decision, decision_log
from .grades import standing_of
from .results import result_head
from .rules import Rules


def attempt_history(book: Gradebook, rules: Rules, student: str) -> list[str]:
    standing, lines = standing_of(book, rules, student), []
    for number, attempt in enumerate(attempts_of(book, rules.name, student), 1):
        head, moment = result_head(book, attempt.id), standing.time_of(attempt)
        when = (
            f"handed in {rules.clock(moment)}" if moment else f"no time given, stored {rules.clock(attempt.stored_at)}"
        )
        score = f"automatic score {head.score:g}" if head and head.sound else "not graded"
        counts = "  (counts)" if attempt == standing.attempt else ""
        lines.append(f"{number}. {when}, {score}, checksum {attempt.checksum[:12]}{counts}")
    return lines


def decision_history(book: Gradebook, rules: Rules, student: str | None = None) -> list[str]:
    return [
        f"{rules.clock(datetime.fromisoformat(decision.made_at))}  {decision.made_by}  "
        f"{decision.student or 'everyone'}: {_what(decision, rules)}. Reason: {decision.reason}"
        for decision in decision_log(book, rules.name, student)
    ]


def counting_files_zip(book: Gradebook, rules: Rules, student: str) -> bytes:
    attempt = counting_attempt(book, rules.name, student)
    if attempt is None:
        raise GradebookError(f"No attempt of {student}'s counts, so there are no files to save.")
    return files_zip(book, attempt)


def files_zip(book: Gradebook, attempt: StoredAttempt) -> bytes:
    """Dated when the attempt was stored, so that every download of it is the same."""
    buffer, stored = io.BytesIO(), attempt.stored_at.astimezone().timetuple()[:6]
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in with_files(book, attempt).files.items():
            archive.writestr(zipfile.ZipInfo(storable(path), stored), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _what(decision: Decision, rules: Rules) -> str:
    words = [
        "undid" if decision.undone else "",
        decision.kind,
        "" if decision.kind == "time" else decision.item,
        "" if decision.score is None else f"= {decision.score:g}",
        rules.clock(decision.moment) if decision.moment else "",
        f"({decision.comment})" if decision.comment else "",
    ]
    return " ".join(filter(None, words))
