"""The rows of the table. Each measurement yields lines of (work, measured, target, met), where None is no target."""

import dataclasses
import shutil
import statistics
from functools import partial

from bench import COURSE, HEADLINE, autograder, class_of, fresh_folder, grade, suite_of
from floor import floor_seconds
from peers import peer_seconds
from timing import CORES, ROUNDS, BenchmarkError, side_by_side

from autograder.recording.cache import CACHE_FOLDER

CLASS_SIZE, HUGE_CLASS, PLOTTING_CLASS = 300, 3000, 100
# The first only warms a peer up. The other five have the class's share of mistakes.
PEER_SAMPLE = 6
# For ratios that lie closer to their targets than one round lies to the next.
CLOSE_ROUNDS = 7
# A fit may take seconds, so those classes are small.
FLOOR_CLASSES = {
    HEADLINE: CLASS_SIZE,
    "optimization": 150,
    "basis_functions": 150,
    "regularization": 20,
    "logistic_regression": 20,
}
PEER_TITLES = {"otter": "Otter {}, Python API", "nbgrader": "nbgrader {}", "pytest": "pytest + Hypothesis {}"}


def each(name, size, *, cores=1, plots=False):
    """Seconds per notebook, in a run of its own."""
    return grade(name, class_of(name, size, plots=plots), cores=cores).seconds / size


def usual():
    return each(HEADLINE, CLASS_SIZE)


def headline():
    seconds = statistics.median(usual() for _ in range(ROUNDS))
    work = f"`{HEADLINE}`, {CLASS_SIZE} notebooks, one core"
    yield work, f"{CLASS_SIZE * seconds:.1f} s, {1000 * seconds:.1f} ms each", None, None


def against(peer):
    sample = class_of(HEADLINE, CLASS_SIZE)[:PEER_SAMPLE]
    versions = set()

    def theirs():
        seconds, version = peer_seconds(peer, sample)
        versions.add(version)
        return seconds

    ratio = side_by_side(theirs, usual, CLOSE_ROUNDS if peer == "otter" else ROUNDS)
    target = ("at least 30 times", ratio.value >= 30) if peer == "otter" else (None, None)
    measured = f"{ratio.text(1)}: its {ratio.above:.2f} s against {1000 * ratio.below:.1f} ms"
    yield f"Against {PEER_TITLES[peer].format(*versions)}", measured, *target


def floor(name):
    size, suite = FLOOR_CLASSES[name], suite_of(name)
    ratio = side_by_side(partial(each, name, size), lambda: floor_seconds(suite, class_of(name, size)) / size)
    measured = f"{ratio.text()}: {1000 * ratio.above:.1f} ms against {1000 * ratio.below:.1f} ms"
    yield f"`{name}` against the floor, {size} notebooks", measured, "at most 3 times", ratio.value <= 3


def cores():
    if len(CORES) < 2:
        raise BenchmarkError("This machine has one core.")
    ratio = side_by_side(usual, partial(each, HEADLINE, CLASS_SIZE, cores=2), CLOSE_ROUNDS)
    measured = f"{ratio.text()}: {CLASS_SIZE * ratio.below:.1f} s"
    yield "Two cores, against one", measured, "at least 1.8 times", ratio.value >= 1.8


def scale():
    """The long run has short ones on both sides of it, so that drift cancels out."""
    students = class_of(HEADLINE, HUGE_CLASS)
    before = [usual() for _ in range(ROUNDS)]
    huge = grade(HEADLINE, students)
    seconds = huge.seconds / HUGE_CLASS
    change = seconds / statistics.mean([*before, *(usual() for _ in range(ROUNDS))]) - 1
    work, measured = f"{HUGE_CLASS:,} notebooks", f"{1000 * seconds:.1f} ms each ({change:+.0%})"
    yield f"{work}, against {CLASS_SIZE}", measured, "at most 10% more each", change <= 0.1
    yield f"{work}, the judge's peak memory", f"{huge.peak_mb:.0f} MB", "under 300 MB", huge.peak_mb < 300


def again():
    students, out = class_of(HEADLINE, CLASS_SIZE), fresh_folder()
    grade(HEADLINE, students, out=out)
    folder = shutil.copytree(students[0].path.parent, fresh_folder() / "class")
    copies = [dataclasses.replace(student, path=folder / student.path.name) for student in students]
    copies[0].path.write_text(copies[0].path.read_text().replace("def mae(", "def unfinished("))
    copies[0].wrong = ["mae"]
    run = grade(HEADLINE, copies, out=out)
    if f" 1 graded, {CLASS_SIZE - 1} unchanged" not in run.output:
        raise BenchmarkError(f"One notebook should have been graded again.\n{run.output}")
    yield f"{CLASS_SIZE} notebooks again, one changed", f"{run.seconds:.2f} s", "under 2 s", run.seconds < 2


def start():
    work = "One notebook, from start to report"
    for kind, student in zip(("right", "wrong"), class_of(HEADLINE, 2), strict=True):
        seconds = statistics.median(grade(HEADLINE, [student], cores=len(CORES)).seconds for _ in range(3))
        yield f"{work}: {kind}", f"{seconds:.2f} s", "under 1 s", seconds < 1
    seconds = statistics.median(autograder("--help").seconds for _ in range(5))
    yield "`--help`", f"{seconds:.2f} s", "under 0.2 s", seconds < 0.2


def forget_suites(name):
    for path in (COURSE / CACHE_FOLDER).glob(f"{name}.*"):
        path.unlink()


def record(name):
    """No command only records, so this also grades an empty file."""
    forget_suites(name)
    empty = fresh_folder() / "ana.py"
    empty.touch()
    seconds = autograder("grade", name, empty, "--out", fresh_folder(), cores=len(CORES)).seconds
    yield f"Recording `{name}`", f"{seconds:.1f} s", "under 10 s", seconds < 10


def audit(name):
    """The first is as after an edit: it records the graded suite and the self-check's too."""
    forget_suites(name)
    for when in ("with recording", "again"):
        seconds = autograder("audit", name, cores=len(CORES)).seconds
        yield f"Auditing `{name}` {when}, {len(CORES)} cores", f"{seconds:.1f} s", "under 30 s", seconds < 30


def plots():
    size = class_of(HEADLINE, PLOTTING_CLASS, plots=True)[0].path.stat().st_size / 1e6
    ratio = side_by_side(partial(each, HEADLINE, PLOTTING_CLASS, plots=True), partial(each, HEADLINE, PLOTTING_CLASS))
    work = f"{PLOTTING_CLASS} notebooks of {size:.1f} MB, full of plots, against clean ones"
    yield work, f"{ratio.text()}: {1000 * ratio.above:.1f} ms each", "within twice", ratio.value <= 2


def per_assignment(measure):
    return {f"{measure.__name__}:{name}": partial(measure, name) for name in FLOOR_CLASSES}


ROWS = {
    **per_assignment(record),
    **per_assignment(audit),
    "headline": headline,
    **{peer: partial(against, peer) for peer in PEER_TITLES},
    **per_assignment(floor),
    **{measure.__name__: measure for measure in (cores, scale, again, start, plots)},
}
