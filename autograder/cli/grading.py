"""What `grade` and `regrade` share: choosing the grader, and one run of the batch with its progress bar and summary."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
from msgspec.structs import replace

from ..batch.grader import Grader
from ..batch.outputs import write_outputs
from ..batch.pool import LocalPool, Pool
from ..batch.running import Arrival, grade_class
from ..course.course import Course, find_course
from ..gradebook.attempts import counting_attempt
from ..gradebook.database import DATABASE_FILE, Gradebook
from ..gradebook.rules import Rules
from ..intake.entries import Entry
from ..intake.reading import read_attempt
from ..model.limits import Limits
from ..otter_import.assignment import Assignment, keep_assignment, kept_assignment, rules_of
from ..otter_import.final_grades import write_final_grades
from ..otter_import.importing import import_assignment, refuse_native_namesake
from ..reports.pages import compile_templates
from .classroom import course_if_any, naming_imported, read_moment
from .summary import print_run, say

_SMALLEST_CLASS = 3
UNCONFINED = "Submitted code is running unconfined (--no-sandbox), with all your rights."


@dataclass(frozen=True)
class OtterFlags:
    name: str | None = None
    due: str | None = None
    step_seconds: float | None = None
    any_version: bool = False


_NO_FLAGS = OtterFlags()


@dataclass(frozen=True)
class Ready:
    """An assignment of either kind, ready to be graded."""

    rules: Rules
    grader: Grader
    limits: Limits
    wanted: Sequence[str]
    imported: Assignment | None = None

    @contextmanager
    def kept_in(self, book: Gradebook) -> Iterator[None]:
        """Goes round the batch. It keeps an assignment from Otter for later commands, and writes Otter's table."""
        if self.imported is None:
            yield
            return
        refuse_native_namesake(book, self.imported.name)
        keep_assignment(book, self.imported)
        try:
            yield
        finally:
            table = write_final_grades(book, self.imported)
        say(f"As Otter:   {table}")


def prepare(
    assignment: str,
    course_folder: Path | None,
    out: Path,
    *,
    confined: bool,
    private: Sequence[Path] = (),
    flags: OtterFlags = _NO_FLAGS,
) -> Ready:
    """`assignment` is a name, or the path of an Otter autograder.zip."""
    private = [out, *private]
    if assignment.lower().endswith(".zip"):
        imported = import_assignment(Path(assignment), out, flags.name)
        return _prepare_otter(imported, course_if_any(course_folder), confined, private, flags)
    if kept := kept_assignment(out, assignment):
        nearby = course_if_any(course_folder)
        if nearby and assignment in nearby.assignments:
            raise click.ClickException(
                f"`{assignment}` is in grading.yaml, but {out} holds an assignment from Otter of that name. "
                "Use another --out for the course's own, or give the autograder.zip for Otter's."
            )
        if flags.name:
            raise click.UsageError("--name goes with the path of an autograder.zip.")
        return _prepare_otter(kept, nearby, confined, private, flags)
    with naming_imported(out):
        course = find_course(course_folder)
        rules = Rules.of(course, assignment)
    if flags != _NO_FLAGS:
        raise click.UsageError(
            "--name, --due, --step-seconds and --any-version are for Otter's assignments. "
            f"`{assignment}` takes its settings from grading.yaml."
        )
    from ..batch.native import native_grader

    grader = native_grader(course, assignment, confined=confined, private=private, while_starting=compile_templates)
    return Ready(rules, grader, course.settings.limits, grader.wanted)


def _prepare_otter(
    imported: Assignment, course: Course | None, confined: bool, private: list[Path], flags: OtterFlags
) -> Ready:
    from ..otter_import.grader import OtterGrader

    if flags.due and not (course and course.settings.timezone):
        raise click.ClickException("--due needs a grading.yaml with `timezone`, which also sets the `late` policy.")
    options = replace(
        imported.options,
        due=read_moment(flags.due, rules_of(imported, course)) if flags.due else imported.options.due,
        step_seconds=flags.step_seconds or imported.options.step_seconds,
        any_version=flags.any_version or imported.options.any_version,
    )
    limits = course.settings.limits if course else Limits()
    hidden = [*private, Path(imported.source), *([course.root] if course else [])]
    grader = OtterGrader(replace(imported, options=options), limits, confined, hidden)
    if not imported.questions:
        grader = grader.with_questions(click.get_current_context().with_resource(grader.parents()))
    return Ready(rules_of(grader.assignment, course), grader, limits, grader.assignment.variables, grader.assignment)


def choose_pool(jobs: int | None, cluster: str | None) -> Pool:
    if cluster is None:
        return LocalPool(jobs)
    from ..batch.cluster import ClusterPool

    return ClusterPool(cluster)


def run_batch(
    book: Gradebook, rules: Rules, grader: Grader, arrivals: Sequence[Arrival], pool: Pool, *, regrade_others: bool
) -> None:
    try:
        with _progress_bar() as progress:
            outcome = grade_class(book, rules, grader, arrivals, pool, regrade_others=regrade_others, progress=progress)
        state = write_outputs(book, rules)
    except KeyboardInterrupt:
        say("\nStopped. What was finished is kept, and the same command carries on from here.", err=True)
        raise click.exceptions.Exit(130) from None
    print_run(book, rules, outcome, state)
    if outcome.faults:
        raise click.ClickException(
            f"The grader failed on {len(outcome.faults)} of the submissions. That is not the students' fault, and no "
            "score was given for it. Put the cause right and run the same command again."
        )


def refuse_other_assignment(book: Gradebook, ready: Ready, entries: Sequence[Entry]) -> None:
    """The wrong download would put a blank attempt in place of everyone's work."""
    name = ready.rules.name
    replacing = [entry for entry in entries if counting_attempt(book, name, entry.student)]
    if not ready.wanted or len(entries) < _SMALLEST_CLASS or not replacing:
        return
    for entry in entries:
        submission = read_attempt(entry.load(), name, ready.wanted, ready.limits)
        sources = [*(cell.source for cell in submission.cells), *submission.modules.values()]
        if any(wanted in source for source in sources for wanted in ready.wanted):
            return
    raise click.ClickException(
        f"None of these {len(entries)} submissions has any of `{name}`'s functions, so nothing was stored. "
        "Is this another assignment's download? If not, grade them one at a time."
    )


def refuse_out_inside(out: Path, paths: Sequence[Path]) -> None:
    """Collecting passes over the results, so they may lie beside the submissions, but not in one."""
    out = out.resolve()
    may_be_work = out.is_dir() and any(out.iterdir()) and not (out / DATABASE_FILE).exists()
    for path in paths:
        if out.is_relative_to(path.resolve()) and (may_be_work or path.resolve() not in (out, out.parent)):
            raise click.ClickException(
                f"The results would be written inside {path}, among the submissions. "
                "Pass --out with a folder outside it."
            )


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    with click.progressbar(
        length=1, label="Grading", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:

        def progress(finished: int, total: int) -> None:
            bar.length = total
            bar.update(finished - bar.pos)

        yield progress
