"""What `grade` and `regrade` share: one run of the batch, with its progress bar and closing summary."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from ..batch.grader import Grader
from ..batch.outputs import write_outputs
from ..batch.pool import Pool
from ..batch.running import Arrival, grade_class
from ..gradebook.database import Gradebook
from ..gradebook.rules import Rules
from .summary import print_run, say

UNCONFINED = "Submitted code is running unconfined (--no-sandbox), with all your rights."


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


def refuse_out_inside(out: Path, paths: Sequence[Path]) -> None:
    for path in paths:
        if out.resolve().is_relative_to(path.resolve()):
            raise click.ClickException(
                f"The results would be written inside {path}, and be taken for a submission. "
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
