"""Takes from a process all that a notebook has no need of. None of it needs root."""

import ctypes
import errno
import os
import resource
import site
import socket
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from coursekit.grading.limits import FILE_MB, MEGABYTE, MEMORY_MB, PROCESSES

NOBODY = 65534
SYSTEM_FILES = """/lib /lib64 /usr/lib /usr/lib64 /usr/share /etc/ld.so.cache /etc/localtime
    /etc/mime.types /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
    /sys/fs/cgroup"""
# The network, new processes, other processes, and the user's keys.
REFUSED_CALLS = """socket io_uring_setup fork vfork execve execveat unshare setns kill tkill
    rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open ptrace setpriority sched_setaffinity
    sched_setscheduler shmget shmat msgget semget mq_open keyctl add_key request_key truncate"""
# Landlock leaves a file's mode, owner and times open to change. These succeed and do nothing.
IGNORED_CALLS = """chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat
    utimensat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"""
# By number, which is the same on every architecture: an older libseccomp lacks their names.
CLONE3, FCHMODAT2, SETXATTRAT, REMOVEXATTRAT = 435, 452, 463, 466
CLONE_THREAD = 0x10000
CAPABILITY_VERSION = 0x20080522


def why_no_sandbox() -> str | None:
    if sys.platform != "linux":
        return "the sandbox needs Linux"
    try:
        import landlock
        import pyseccomp  # noqa: F401

        ctypes.set_errno(0)
        landlock.landlock_abi_version()
    except OSError:
        return "this kernel has no Landlock, which needs Linux 5.13 or later"
    except (ImportError, RuntimeError) as error:
        return str(error)
    return None


def can_become_nobody() -> bool:
    """Only root can, and only where the libraries would stay within reach."""
    library = Path(psutil.__file__).resolve()
    is_open = all(folder.stat().st_mode & stat.S_IXOTH for folder in library.parents)
    return os.geteuid() == 0 and is_open and bool(library.stat().st_mode & stat.S_IROTH)


def confine(scratch: Path, private: list[Path], sandboxed: bool) -> None:
    os.setsid()
    os.chdir(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
    _lower_limit(resource.RLIMIT_CORE, 0)
    _lower_limit(resource.RLIMIT_FSIZE, FILE_MB * MEGABYTE)
    if sys.platform == "linux":
        _lower_limit(resource.RLIMIT_AS, psutil.Process().memory_info().vms + MEMORY_MB * MEGABYTE)
    if sandboxed:
        _restrict_files(scratch, private)
    if is_nobody := can_become_nobody():
        os.chown(scratch, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
        _lower_limit(resource.RLIMIT_NPROC, PROCESSES)
    if sandboxed:
        _drop_capabilities()
        _restrict_calls()
    elif is_nobody:
        # A container with no Landlock will usually still take the filter, and so cut the network.
        with suppress(ImportError, OSError, RuntimeError):
            _restrict_calls()
    # Otherwise a correct notebook would lose points for an import that fails.
    for module in (os, psutil):
        Path(str(module.__file__)).open("rb").close()


def _lower_limit(kind: int, limit: int) -> None:
    _, hard = resource.getrlimit(kind)
    if hard == resource.RLIM_INFINITY or limit < hard:
        resource.setrlimit(kind, (limit, limit))


def _restrict_files(scratch: Path, private: list[Path]) -> None:
    from landlock import FSAccess, Ruleset

    def without_private(path: Path) -> Iterator[tuple[Path, FSAccess]]:
        if path in private or not path.exists():
            return
        if any(secret.is_relative_to(path) for secret in private):
            yield path, FSAccess.READ_DIR
            for inner in path.iterdir():
                # A link gives nothing of its own, and a rule on it would open up its target.
                yield from () if inner.is_symlink() else without_private(inner)
        else:
            yield path, FSAccess.READ_FILE | (FSAccess.READ_DIR if path.is_dir() else 0)

    libraries = [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
    libraries += [*site.getsitepackages(), site.getusersitepackages()]
    roots = {Path(name).resolve() for name in (*libraries, *SYSTEM_FILES.split())}
    readable = [rule for root in roots for rule in without_private(root)]
    # The library takes any error number that is left over for its own.
    ctypes.set_errno(0)
    rules = Ruleset()
    for path, access in readable:
        rules.allow(path, rules=access)
    rules.allow(os.devnull, rules=FSAccess.all_file())
    rules.allow(scratch)
    rules.apply()


def _drop_capabilities() -> None:
    header, nothing = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None).capset(header, nothing):
        raise PermissionError("root's capabilities could not be dropped")


def _restrict_calls() -> None:
    import pyseccomp as seccomp

    refuse, calls = seccomp.ERRNO(errno.EPERM), seccomp.SyscallFilter(seccomp.ALLOW)
    for name in REFUSED_CALLS.split():
        calls.add_rule(refuse, name)
    for call in (*IGNORED_CALLS.split(), FCHMODAT2, SETXATTRAT, REMOVEXATTRAT):
        calls.add_rule(seccomp.ERRNO(0), call)
    # Threads are allowed. A filter cannot read clone3's flags, and libc falls back on clone.
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), CLONE3)
    calls.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, 0))
    calls.add_rule(refuse, "tgkill", seccomp.Arg(0, seccomp.NE, os.getpid()))
    calls.add_rule(refuse, "prlimit64", seccomp.Arg(0, seccomp.NE, 0))
    # A datagram pair could still be pointed at another program's socket.
    datagrams = seccomp.Arg(1, seccomp.MASKED_EQ, socket.SOCK_DGRAM, socket.SOCK_DGRAM)
    calls.add_rule(refuse, "socketpair", datagrams)
    calls.load()
