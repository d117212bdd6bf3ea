"""Prints the hints that each answer in wrong_answers/ gets, beside its real slip, for a reader to judge."""

import sys
import tomllib
from pathlib import Path

from autograder.batch.native import native_grader
from autograder.course.course import find_course
from autograder.judge.judge import judge
from autograder.model.submission import Cell, Submission
from autograder.sandbox.sandbox import Sandbox


def main(folder: Path) -> None:
    course = find_course(Path(__file__).parents[1])
    total = hinted = missed = 0
    for path in sorted(folder.glob("*.toml")):
        grader = native_grader(course, path.stem)
        reference = Cell("import math\n" + grader.suite.solution_modules()["reference"], "reference")
        with Sandbox(grader.policy) as sandbox:
            for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]:
                submission = Submission("made_up", cells=[reference, Cell(answer["code"], "cell 1")])
                (result,) = judge(grader.suite, submission, sandbox, only=[answer["exercise"]]).exercises
                total += 1
                hinted += bool(result.hints)
                missed += result.status == "passed"
                print(f"{total}. {result.name} ({result.score / result.max_score:.0%}): {answer['slip']}")
                print("".join(f"    > {hint}\n" for hint in result.hints) or "    no hint\n", end="")
    print(f"{total} answers: {hinted} with a hint, {missed} with full marks")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("wrong_answers"))
