"""The last step of setup.sh: a package that cannot grade fails the image's build, and not a student's run."""

import sys
from pathlib import Path

from ...judge.author_code import declarations
from ...sandbox.policy import library_path, locate
from ...sandbox.seccomp import make_filter
from ..shipment import Shipment


def prepare(source: Path) -> None:
    suite = Shipment.read(source).graded
    library_path(suite.packages)
    declarations(suite)
    make_filter()
    # Without Landlock, only its mode keeps a worker out of a solver that came with an allowed package.
    for solver in filter(None, map(locate, suite.solvers)):
        if solver.is_relative_to(sys.prefix):
            solver.chmod(0o700)


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
