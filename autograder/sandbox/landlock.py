"""File rules, through Linux's Landlock. One ruleset is built in the parent, and each worker enters it."""

import ctypes
import os
import stat
import struct
from collections.abc import Iterable

from .system import syscall

# The same numbers on every architecture (linux/landlock.h).
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = (1 << bit for bit in (7, 8, 13, 14))
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCRATCH_RIGHTS = _FILE_RIGHTS | _READ_DIR | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER
_RIGHTS_BY_VERSION = {1: 13, 2: 14}
_RIGHTS_SINCE = 15


def make_ruleset(readable: Iterable[tuple[str, bool]], scratch: str) -> int | None:
    """The ruleset's descriptor, or None where the kernel has no Landlock."""
    try:
        version = syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return None
    handled = (1 << _RIGHTS_BY_VERSION.get(version, _RIGHTS_SINCE)) - 1
    ruleset = syscall(_CREATE_RULESET, struct.pack("=Q", handled), ctypes.c_size_t(8), 0)
    rules = [(path, _READ_DIR | (_READ_FILE if wholly else 0)) for path, wholly in readable]
    for path, rights in [*rules, (os.devnull, _FILE_RIGHTS), (scratch, _SCRATCH_RIGHTS)]:
        target = os.open(path, os.O_PATH)
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= _FILE_RIGHTS
        syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights & handled, target), 0)
        os.close(target)
    return ruleset


def enter(ruleset: int) -> None:
    syscall(_RESTRICT_SELF, ruleset, 0)
