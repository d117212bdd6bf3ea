"""The system calls that a worker may make. Anything not listed fails with "operation not permitted".

Left out on purpose: sockets, new processes, signals, tracing, and what Landlock does not govern on every kernel
(chmod, chown, utime, extended attributes, truncation by name).
"""

import errno
import fcntl
import os
import tempfile
import termios
from contextlib import suppress

_ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 getcwd chdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 sendfile flock
    mmap munmap mremap mprotect madvise brk
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack setitimer getitimer restart_syscall
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    poll ppoll select pselect6 nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    getpid gettid getppid getuid geteuid getgid getegid getrusage getrlimit getrandom uname sysinfo
"""
_CLONE_THREAD = 0x10000


def make_filter() -> bytes:
    """Raises RuntimeError where the system has no libseccomp."""
    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, Attr, SyscallFilter

    rules = SyscallFilter(ERRNO(errno.EPERM))
    # As a search tree, which the kernel prepares faster than a list, for every worker. It needs libseccomp 2.5.
    with suppress(OSError):
        rules.set_attr(Attr.CTL_OPTIMIZE, 2)
    for name in _ALWAYS.split():
        rules.add_rule(ALLOW, name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Older Landlock lets a read-only open truncate the file.
        rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            rules.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, mode))
    # Other commands can direct a signal at another process.
    locks = (fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW)
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, *locks):
        rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, command))
    for command in (termios.FIOCLEX, termios.FIONCLEX, termios.TCGETS):
        rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, command))
    rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0))
    rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # A filter cannot see clone3's flags. This answer makes the C library fall back to clone.
    rules.add_rule(ERRNO(errno.ENOSYS), "clone3")
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()
