"""Prepared once in the clean parent, then entered by each worker before it reads anything from the judge."""

import os
import resource
import sys

from ..model.errors import ConfinementError
from ..model.limits import MB
from . import landlock, system
from .policy import Policy, readable_paths
from .seccomp import make_filter

_OPEN_FILES = 64
# Far above ordinary accounts, yet within the 65,536 ids that a container is commonly given.
_FIRST_SPARE_USER, _SPARE_USERS = 61000, 4000


class Confinement:
    def __init__(self, policy: Policy, scratch: str) -> None:
        self.limits = policy.limits
        try:
            self.filter = make_filter()
        except (ImportError, RuntimeError, OSError) as error:
            raise ConfinementError(f"seccomp is not available ({error}; on Debian, install libseccomp2)") from None
        self.ruleset = landlock.make_ruleset(readable_paths(policy), scratch)
        self.user = _FIRST_SPARE_USER + os.getpid() % _SPARE_USERS
        if self.ruleset is None:
            if os.geteuid() != 0:
                raise ConfinementError("this kernel has no Landlock, and only root can confine without it")
            os.chown(scratch, self.user, self.user)
        self.measure()

    def measure(self) -> None:
        """Notes the parent's size, so that the memory limit counts only what student code adds."""
        with open("/proc/self/statm") as sizes:
            self.parent_bytes = int(sizes.read().split()[0]) * resource.getpagesize()

    def enter(self, keep: list[int]) -> None:
        """`keep` holds the only descriptors that stay open, beside the standard three."""
        system.forbid_new_privileges()
        if self.ruleset is None:
            keep = keep + _reach_libraries_by_descriptor()
            os.setgroups([])
            os.setgid(self.user)
            os.setuid(self.user)
        else:
            landlock.enter(self.ruleset)
        system.drop_capabilities()
        system.forbid_core_dumps()
        # After the change of user, which would clear it.
        system.die_with_parent()
        for low, high in zip([2, *sorted(keep)], [*sorted(keep), 1 << 20], strict=True):
            os.closerange(low + 1, high)
        for limit, most in (
            (resource.RLIMIT_AS, self.parent_bytes + self.limits.memory_mb * MB),
            (resource.RLIMIT_FSIZE, self.limits.scratch_mb * MB),
            (resource.RLIMIT_NOFILE, _OPEN_FILES),
        ):
            hard = resource.getrlimit(limit)[1]
            most = most if hard == resource.RLIM_INFINITY else min(most, hard)
            resource.setrlimit(limit, (most, most))
        system.install_filter(self.filter)


def _reach_libraries_by_descriptor() -> list[int]:
    """Python may lie under a home folder that the spare user cannot enter. An open descriptor leads past it."""
    opened = {entry: os.open(entry, os.O_PATH) for entry in sys.path if os.path.isdir(entry)}

    def moved(path: str) -> str:
        entry = max((entry for entry in opened if (path + os.sep).startswith(entry + os.sep)), key=len, default=None)
        return f"/proc/self/fd/{opened[entry]}{path.removeprefix(entry)}" if entry else path

    for search in (sys.path, *(vars(module).get("__path__") for module in list(sys.modules.values()))):
        if isinstance(search, list):
            search[:] = map(moved, search)
    return list(opened.values())
