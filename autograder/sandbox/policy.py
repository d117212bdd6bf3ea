"""What a worker may have, worked out by the judge's process and handed to the clean parent."""

import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from pathlib import Path

from ..model.errors import CourseError
from ..model.limits import Limits

_SYSTEM_PATHS = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/usr/share/zoneinfo", "/dev/urandom")


@dataclass(frozen=True)
class Policy:
    limits: Limits = field(default_factory=Limits)
    packages: Sequence[str] = ("numpy",)
    """Must be installed. Each is loaded in the parent once a submission mentions it."""
    solvers: Sequence[str] = ()
    """Packages whose files cannot be read."""
    private: Sequence[Path] = ()
    """Paths that the probe proves unreadable."""
    confined: bool = True
    entry: str = "autograder.worker.serving:serve"
    """What a worker runs once it is confined. It is given the descriptors that lead to the judge and to a peer.

    If its module has a function `prepare`, the parent calls that once, first.
    """
    environment: Sequence[tuple[str, str]] = ()
    set_apart: Sequence[str] = ()
    """Those of `packages` that are loaded in a copy of the parent, since its size slows every worker that it forks."""


def locate(package: str) -> Path | None:
    """A package's folder or file, found without importing it."""
    search, found = None, None
    for depth in range(1, package.count(".") + 2):
        spec = PathFinder.find_spec(package.split(".")[depth - 1], search)
        if spec is None:
            return None
        search = list(spec.submodule_search_locations or ())
        found = Path(search[0] if search else spec.origin or "")
    return found


def library_path(packages: Sequence[str]) -> list[str]:
    """The entries of sys.path that hold libraries. The rest may lead to the course, as under an editable install."""
    standard = Path(sysconfig.get_path("stdlib"))
    path = [entry for entry in sys.path if _is_site(entry) or Path(entry).is_relative_to(standard)]
    for package in ("numpy", *packages):
        if package.partition(".")[0] in sys.stdlib_module_names:
            continue
        if (place := locate(package)) is None:
            raise CourseError(
                f"`{package}` is listed under `packages` in grading.yaml, but is not installed, so a student who uses "
                "it would lose marks. Install it, or take it off the list. Use its import name, such as `sklearn`."
            )
        path.append(str(place.parents[package.count(".")]))
    return list(dict.fromkeys(path))


def readable_paths(policy: Policy) -> Iterator[tuple[str, bool]]:
    """Each path that a worker may read, and whether wholly or only to list it."""
    roots = [*_SYSTEM_PATHS, os.path.join(sys.base_prefix, "lib"), sysconfig.get_path("stdlib")]
    roots += filter(_is_site, sys.path)
    for top in {package.partition(".")[0] for package in ("numpy", *policy.packages)}:
        if place := locate(top):
            roots += [str(place), f"{place}.libs"]
    roots = [os.path.realpath(root) for root in roots]
    private = [os.path.realpath(path) for path in policy.private]
    # The starter assignment's reference is installed with the package.
    private.append(os.path.realpath(Path(__file__).parents[1] / "scaffold"))
    hidden = private + [os.path.realpath(place) for solver in policy.solvers if (place := locate(solver))]
    for root in dict.fromkeys(roots):
        if os.path.exists(root):
            yield from _without(root, hidden)


def _without(path: str, hidden: list[str]) -> Iterator[tuple[str, bool]]:
    if path in hidden:
        return
    if not any(other.startswith(path + os.sep) for other in hidden):
        yield path, True
        return
    yield path, False
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from _without(entry.path, hidden)


def _is_site(entry: str) -> bool:
    return os.path.basename(entry) in ("site-packages", "dist-packages")
