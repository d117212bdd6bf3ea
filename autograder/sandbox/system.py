"""The few Linux calls that Python's standard library lacks."""

import ctypes
import os
import signal
import struct
from typing import Any

_libc = ctypes.CDLL(None, use_errno=True)
_SET_PARENT_DEATH_SIGNAL, _SET_DUMPABLE, _SET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 1, 4, 22, 38
_FILTER_MODE = 2
_CAPABILITY_VERSION = 0x20080522
_READ_ANY_FILE = 1 << 2


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def syscall(number: int, *args: Any) -> int:
    return _checked(_libc.syscall(number, *args))


def _prctl(option: int, value: int, pointer: int = 0) -> None:
    _checked(_libc.prctl(option, *map(ctypes.c_ulong, (value, pointer, 0, 0))))


def die_with_parent() -> None:
    _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def forbid_new_privileges() -> None:
    _prctl(_SET_NO_NEW_PRIVILEGES, 1)


def forbid_core_dumps() -> None:
    """A size limit does not stop a dump that the system pipes to a crash reporter."""
    _prctl(_SET_DUMPABLE, 0)


def drop_capabilities() -> None:
    """Root may still read past file modes, within Landlock's bounds, as Python may be in another user's home."""
    header = ctypes.create_string_buffer(struct.pack("=Ii", _CAPABILITY_VERSION, 0))
    held = ctypes.create_string_buffer(24)
    _checked(_libc.capget(header, held))
    kept = struct.unpack_from("=I", held)[0] & _READ_ANY_FILE
    _checked(_libc.capset(header, struct.pack("=6I", kept, kept, 0, 0, 0, 0)))


def install_filter(program: bytes) -> None:
    instructions = ctypes.create_string_buffer(program)
    description = ctypes.create_string_buffer(struct.pack("HP", len(program) // 8, ctypes.addressof(instructions)))
    _prctl(_SET_SECCOMP, _FILTER_MODE, ctypes.addressof(description))
